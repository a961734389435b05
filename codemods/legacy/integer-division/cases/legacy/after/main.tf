variable "disks" {
  default = 7
}

output "zero" {
  value = "<${(1 - var.disks) * (var.disks - 7) + 0}>"
}

output "quotients" {
  value = "${floor(var.disks / 2)} ${floor(var.disks / 2) * 3} ${ceil(floor(var.disks / 2))} ${((2 - var.disks) - (2 - var.disks) % 2) / 2} ${parseint(split(".", var.disks / (0 - 2))[0], 10)}"
}
