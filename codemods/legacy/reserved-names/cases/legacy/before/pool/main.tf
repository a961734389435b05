variable "count" {}

variable "count_value" {
  default = "taken"
}

output "node.count" {
  value = "${var.count} ${var.count_value}"
}
