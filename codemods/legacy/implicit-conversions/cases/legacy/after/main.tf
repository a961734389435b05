variable "on" {
  default = true
}

variable "size" {
  default = 3
}

variable "digit" {
  default = "1"
}

variable "one" {
  default = 1
}

locals {
  computed = "${var.size > 2}"
}

resource "random_string" "token" {
  count   = "${var.on ? 1 : 0}"
  length  = 4
  upper   = false
  special = "${var.one != 0}"
}

output "as_text" {
  value = "on=${var.on ? 1 : 0} ${upper(var.on ? "1" : "0")} ${(var.on ? 1 : 0) * var.size}"
}

output "zero" {
  value = "is ${(1 - var.size) * (var.one - 1)}"
}

output "compared" {
  value = "${var.size == 3} ${var.digit == "1"} ${1 == tonumber(var.digit)} ${var.digit == tostring(var.one)} ${local.computed == true} ${!var.on}"
}

output "never_matched" {
  value = "${var.on == "true"}"
}

output "conditions" {
  value = "${var.one != 0 ? "a" : "b"} ${var.on ? 2 : 2} ${var.size > 5 ? 1 : 2} ${var.one != 0 && var.on}"
}
