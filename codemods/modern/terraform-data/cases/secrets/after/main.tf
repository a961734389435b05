terraform {
  required_version = ">= 1.9"
}

variable "token" {
  sensitive = true
}

resource "terraform_data" "login" {
  triggers_replace = { token = tostring(var.token) }
}

moved {
  from = null_resource.login
  to   = terraform_data.login
}
