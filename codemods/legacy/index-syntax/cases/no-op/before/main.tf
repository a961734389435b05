locals {
  first = var.hosts.*.ips.0
}
