variable "nodes" {
  type = number
}

output "share" {
  value = "each takes ${100 / var.nodes}%"
}
