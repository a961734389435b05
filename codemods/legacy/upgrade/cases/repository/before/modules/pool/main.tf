variable "count" {}
variable "verbose" {}

variable "tags" {
  type = "map"
}

resource "null_resource" "node" {
  count    = "${var.count}"
  triggers = "${merge(var.tags, map("Name", "node-${count.index}", "Log", "v=${var.verbose}"))}"
}

output "names" {
  value = "${null_resource.node.*.triggers.Name}"
}
