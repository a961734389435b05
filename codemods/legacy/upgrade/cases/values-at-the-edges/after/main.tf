variable "typed" {
  type    = string
  default = "1"
}

output "typed" {
  value = var.typed
}

output "quotes_in_escape" {
  value = "$${upper(\"x\")}"

  depends_on = []
}

output "fraction" {
  value = substr("hello", 0, floor(max(1.5, 2.5)))
}
