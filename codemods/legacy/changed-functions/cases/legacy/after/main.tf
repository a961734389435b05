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
  value = "${try(coalesce(var.name, ""), "")}|${join(",", try(coalescelist(var.none, var.none), []))}"
}

output "searched" {
  value = "${contains([for v in var.ports : tostring(v)], "80")} ${index(split(",", "1,2"), "2")}"
}

output "json" {
  value = "${jsonencode([for v in var.ports : tostring(v)])} ${jsonencode(map("first", tostring(var.ports[0])))}"
}
