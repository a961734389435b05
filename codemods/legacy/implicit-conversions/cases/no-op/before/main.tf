variable "on" {
  default = true
}

variable "size" {
  default = 3
}

variable "stage" {}

output "same" {
  value = "${var.on ? var.size + 1 : 0} ${var.size == 3} ${var.stage == "live"} ${var.stage != ""}"
}
