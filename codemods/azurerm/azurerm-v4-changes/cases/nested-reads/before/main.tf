resource "azurerm_virtual_network" "main" {}

locals {
  looped = [for subnet in azurerm_virtual_network.main.subnet : subnet.address_prefix]
  picked = tolist(azurerm_virtual_network.main.subnet)[0].address_prefix
  named  = templatefile("missing.tpl", { subnets = azurerm_virtual_network.main.subnet })
}

resource "azurerm_analysis_services_server" "main" {
  ipv4_firewall_rule {}
}
