resource "azurerm_route_table" "main" {
  disable_bgp_route_propagation = true
}

resource "azurerm_virtual_network" "sorted" {
  address_space = ["10.1.0.0/16", "10.2.0.0/16"]
}

resource "azurerm_virtual_network" "unsorted" {
  address_space = ["10.9.0.0/16", "10.2.0.0/16"]
}

resource "azurerm_servicebus_namespace" "premium" {
  sku                 = "Premium"
  minimum_tls_version = "1.2"
}

output "table" {
  value = azurerm_route_table.main
}

output "spaces" {
  value = {
    sorted   = azurerm_virtual_network.sorted.address_space
    unsorted = join(",", azurerm_virtual_network.unsorted.address_space)
    count    = length(azurerm_virtual_network.unsorted.address_space)
  }
}
