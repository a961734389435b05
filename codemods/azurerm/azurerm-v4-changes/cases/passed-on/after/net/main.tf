# tfmod-todo(azurerm-v4-changes): `disable_bgp_route_propagation` is now `bgp_route_propagation_enabled`
#   Also, `module.net.table.disable_bgp_route_propagation` in main.tf may read the old
#   `disable_bgp_route_propagation`. If it does, change it by hand. Then delete this comment.
resource "azurerm_route_table" "main" {
  bgp_route_propagation_enabled = false
}

resource "azurerm_virtual_network" "sorted" {
  address_space = ["10.1.0.0/16", "10.2.0.0/16"]
}

resource "azurerm_virtual_network" "unsorted" {
  address_space = ["10.9.0.0/16", "10.2.0.0/16"]
}

resource "azurerm_servicebus_namespace" "premium" {
  sku                          = "Premium"
  minimum_tls_version          = "1.2"
  premium_messaging_partitions = 1
}

output "table" {
  value = azurerm_route_table.main
}

# tfmod-todo(azurerm-v4-changes): the attribute `address_space` has another type
#   A set has its own order, so check which element `azurerm_virtual_network.unsorted.address_space` now gives. Then
#   delete this comment.
output "spaces" {
  value = {
    sorted   = tolist(azurerm_virtual_network.sorted.address_space)
    unsorted = join(",", tolist(azurerm_virtual_network.unsorted.address_space))
    count    = length(azurerm_virtual_network.unsorted.address_space)
  }
}
