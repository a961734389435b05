output "third" {
  value = "${1.0 / 3}"
}
