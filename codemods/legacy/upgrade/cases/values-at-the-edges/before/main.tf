variable "typed" {
  type    = "string"
  default = true
}

output "typed" {
  value = "${var.typed}"
}

output "quotes_in_escape" {
  value = "$${upper("x")}"

  depends_on = []
}

output "fraction" {
  value = "${substr("hello", 0, max(1.5, 2.5))}"
}
