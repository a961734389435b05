variable "version" {}

module "pool" {
  source = "./pool"
  count  = 2
}

output "summary" {
  value = "${var.version}: ${module.pool.node.count}"
}
