variable "count_value_" {}

variable "count_value" {
  default = "taken"
}

output "node_count" {
  value = "${var.count_value_} ${var.count_value}"
}
