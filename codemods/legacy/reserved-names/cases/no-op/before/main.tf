variable "counter" {}

output "count" {
  value = "${var.counter}"
}
