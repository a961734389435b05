variable size { "default" = 1, description = "Nodes" }
variable "a" { default = "a" } variable "b" { default = { x = 1 y = 2 } }

output "all"
{
  value = # all of them
    "${var.size}${var.a}${var.b["y"]}",
}

locals { text = <<END
one
END
}
