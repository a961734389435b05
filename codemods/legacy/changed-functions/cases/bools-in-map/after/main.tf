variable "env" {
  default = "prod"
}

output "json" {
  value = "${jsonencode(map("on", "1", "prod", var.env == "prod" ? "1" : "0", "size", "2"))}"
}

output "text" {
  value = "x${lookup(merge(map("a", "b"), map("off", "0")), "off")}"
}

output "condition" {
  value = "${lookup(map("on", (var.env == "prod" ? true : false) ? "1" : "0"), "on") ? "yes" : "no"}"
}
