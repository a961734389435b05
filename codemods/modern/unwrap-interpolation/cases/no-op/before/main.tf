locals {
  joined = "${var.a}${var.b}"
  padded = "${var.a} "
  text   = "$${var.a}"
}
