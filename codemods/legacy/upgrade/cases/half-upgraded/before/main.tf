variable "size" {
  type    = string
  default = "7"
}

locals {
  written_since = var.size / 2
  from_before   = "${var.size / 2}"

  labels {
    "a:b" = "${var.size}"
  }
}
