variable "replicas" {
  default = 3
}

# The first thing that a machine runs.
locals {
  # shared with staging
  boot_rendered = templatefile("${path.module}/boot.tpl", {
    port     = "80" # compared as text
    replicas = tostring(var.replicas)
    name     = var.replicas
    motd     = local.node[0]
  })
}

locals {
  node = [for i in range(2) : templatefile(var.replicas > 1 ? "${path.module}/node.tpl" : "${path.module}/node.tpl", { number = i })]
}

locals {
  keyed = { for key, value in { a = 1, b = true } : key => templatefile("${path.module}/node.tpl", { for name, text in merge({ number = value }, {}) : name => tostring(text) }) }
}

locals {
  boot = "taken"
}

output "texts" {
  value = [
    local.boot_rendered,
    sha256(local.boot_rendered),
    local.node,
    local.node[1],
    [for text in local.node : sha256(text)],
    local.keyed["b"],
    length(local.node),
  ]
  depends_on = [local.boot_rendered]
}
