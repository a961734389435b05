locals {
  numbers = [493, -8, 31, 1.0]
}

output "numbers" {
  value = "${join(" ", local.numbers)}"
}
