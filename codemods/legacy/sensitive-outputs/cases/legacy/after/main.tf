resource "random_password" "db" {
  length = 12
}

locals {
  login = "admin:${random_password.db.result}"
}

output "login_length" {
  value     = "${length(local.login)}"
  sensitive = true
}
