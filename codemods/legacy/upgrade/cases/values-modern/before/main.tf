terraform {
  required_version = "~> 0.12.6"
}

locals {
  sizes  = [7]
  halved = "${7 / 2}"
  nested = ["${local.sizes}"]
  text   = "$$ %{if true}yes%{endif}"
}

output "all" {
  value = [local.halved, local.nested, local.text]
}
