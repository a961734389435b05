variable "sizes" {
  default = {
    small = "1"
    large = "8"
  }
}

output "sizes" {
  value = "${var.sizes}"
}
