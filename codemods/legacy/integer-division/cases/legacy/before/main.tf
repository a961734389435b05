variable "disks" {
  default = 7
}

output "zero" {
  value = "<${(1 - var.disks) * (var.disks - 7)}>"
}

output "quotients" {
  value = "${var.disks / 2} ${(var.disks / 2) * 3} ${ceil(var.disks / 2)} ${(2 - var.disks) / 2} ${var.disks / (0 - 2)}"
}
