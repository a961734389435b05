variable "names" {
  type    = map(string)
  default = null
}

variable "tags" {
  default = { "kubernetes.io/cluster" = "owned" }
}

data "template_file" "maybe_null" {
  template = file("${path.module}/a.tpl")
  vars     = var.names
}

data "template_file" "odd_key" {
  template = file("${path.module}/a.tpl")
  vars     = merge(var.tags, { name = "a" })
}
