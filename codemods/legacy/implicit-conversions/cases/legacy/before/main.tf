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
  count   = "${var.on}"
  length  = 4
  upper   = 0
  special = "${var.one}"
}

output "as_text" {
  value = "on=${var.on} ${upper(var.on)} ${var.on * var.size}"
}

output "zero" {
  value = "is ${(1 - var.size) * (var.one - 1)}"
}

output "compared" {
  value = "${var.size == "3"} ${var.digit == 1} ${1 == var.digit} ${var.digit == var.one} ${local.computed == "true"} ${var.on == 0}"
}

output "never_matched" {
  value = "${var.on == true}"
}

output "conditions" {
  value = "${var.one ? "a" : "b"} ${var.on == 1 ? 2 : 2.5} ${var.size > 5 ? 1 : 2.5} ${var.one && var.on}"
}
