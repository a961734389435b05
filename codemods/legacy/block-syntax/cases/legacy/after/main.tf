variable "size" {
  default = 1
  description = "Nodes"
}
variable "a" { default = "a" }
variable "b" { default = { x = 1, y = 2 } }

output "all" {
  # all of them
  value = "${var.size}${var.a}${var.b["y"]}"
}

locals {
  text = <<END
one
END
}
