output "pattern" {
  value = "%{ms} ${var.size / 2}"
}
