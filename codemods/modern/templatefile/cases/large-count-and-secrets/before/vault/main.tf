resource "random_password" "key" {
  length = 20
}

output "key" {
  value = random_password.key.result
}

output "name" {
  value = "vault"
}
