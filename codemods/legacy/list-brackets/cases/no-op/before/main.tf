variable "name" {}

variable "nested" {
  default = [["a"], ["b"]]
}

output "strings" {
  value = ["${var.name}", "${lower(var.name)}", "x-${var.name}"]
}
