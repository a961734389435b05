variable "replicas" {
  default = 3
}

# The first thing that a machine runs.
data "template_file" "boot" {
  template = file("${path.module}/boot.tpl") # shared with staging

  vars = {
    port     = 80 # compared as text
    replicas = var.replicas
    name     = var.replicas
    motd     = data.template_file.node[0].rendered
  }
}

data "template_file" "node" {
  count    = 2
  template = var.replicas > 1 ? file("${path.module}/node.tpl") : file("${path.module}/node.tpl")
  vars     = { number = count.index }
}

data "template_file" "keyed" {
  for_each = { a = 1, b = true }
  template = file("${path.module}/node.tpl")
  vars     = merge({ number = each.value }, {})
}

locals {
  boot = "taken"
}

output "texts" {
  value = [
    data.template_file.boot.rendered,
    data.template_file.boot.id,
    data.template_file.node[*].rendered,
    data.template_file.node.*.rendered[1],
    data.template_file.node.*.id,
    data.template_file.keyed["b"].rendered,
    length(data.template_file.node),
  ]
  depends_on = [data.template_file.boot]
}
