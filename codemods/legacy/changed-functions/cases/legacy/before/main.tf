variable "name" {
  default = ""
}

variable "ports" {
  default = [80, 443]
}

variable "none" {
  default = []
}

output "empty" {
  value = "${coalesce(var.name, "")}|${join(",", coalescelist(var.none, var.none))}"
}

output "searched" {
  value = "${contains(var.ports, "80")} ${index(split(",", "1,2"), 2)}"
}

output "json" {
  value = "${jsonencode(var.ports)} ${jsonencode(map("first", var.ports[0]))}"
}
