module "net" {
  source = "./net"
}

output "propagates" {
  value = !module.net.table.disable_bgp_route_propagation
}
