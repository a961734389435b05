variable "names" {
  type    = map(string)
  default = null
}

variable "tags" {
  default = { "kubernetes.io/cluster" = "owned" }
}

locals {
  maybe_null = templatefile("${path.module}/a.tpl", { for name, text in(var.names == null ? {} : var.names) : name => tostring(text) })
}

data "template_file" "odd_key" {
  template = file("${path.module}/a.tpl")
  vars     = merge(var.tags, { name = "a" })
}
