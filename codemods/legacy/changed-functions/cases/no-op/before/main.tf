variable "ports" {
  default = [80, 443]
}

output "same" {
  value = "${coalesce("", "a")} ${contains(var.ports, 80)} ${format("%s-%02d", "a", 1)} ${length("abc")}"
}
