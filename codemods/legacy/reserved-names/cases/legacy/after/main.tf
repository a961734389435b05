variable "version_value" {}

module "pool" {
  source       = "./pool"
  count_value_ = 2
}

output "summary" {
  value = "${var.version_value}: ${module.pool.node_count}"
}
