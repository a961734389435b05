variable "sizes" {
  default = [7]
}

output "sure" {
  value = var.sizes[0] + 1
}

output "halved" {
  value = "${var.sizes[0] / 2}"
}

output "listed" {
  value = ["${var.sizes}"]
}
