variable "range" {}

output "vpc_id" {
  value = "vpc-${var.range}"
}
