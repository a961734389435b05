variable "cidr" {}

output "id" {
  value = "vpc-${var.cidr}"
}
