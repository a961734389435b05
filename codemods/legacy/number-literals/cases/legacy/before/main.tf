locals {
  numbers = [0755, -010, 0x1F, 1.]
}

output "numbers" {
  value = "${join(" ", local.numbers)}"
}
