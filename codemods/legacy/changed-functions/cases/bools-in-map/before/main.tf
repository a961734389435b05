variable "env" {
  default = "prod"
}

output "json" {
  value = "${jsonencode(map("on", true, "prod", var.env == "prod", "size", 2))}"
}

output "text" {
  value = "x${lookup(merge(map("a", "b"), map("off", false)), "off")}"
}

output "condition" {
  value = "${lookup(map("on", var.env == "prod" ? true : false), "on") ? "yes" : "no"}"
}
