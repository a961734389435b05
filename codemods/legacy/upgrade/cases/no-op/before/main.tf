terraform {
  required_version = ">= 1.3"
}

output "halves" {
  value = [for size in [7, 9] : size / 2]
}
