variable "count_value" {}
variable "verbose" {}

variable "tags" {
  type = map(string)
}

resource "null_resource" "node" {
  count    = var.count_value
  triggers = merge(var.tags, { Name = "node-${count.index}", Log = "v=${var.verbose ? 1 : 0}" })
}

output "names" {
  value = null_resource.node[*].triggers.Name
}
