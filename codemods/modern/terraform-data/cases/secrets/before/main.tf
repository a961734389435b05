terraform {
  required_version = ">= 1.5"
}

variable "token" {
  sensitive = true
}

resource "null_resource" "login" {
  provider = null.other
  triggers = { token = var.token }
}
