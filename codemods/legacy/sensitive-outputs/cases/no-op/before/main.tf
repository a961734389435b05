resource "random_password" "db" {
  length = 12
}

output "length" {
  value = "${random_password.db.length}"
}
