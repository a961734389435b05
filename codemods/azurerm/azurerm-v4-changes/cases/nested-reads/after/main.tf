resource "azurerm_virtual_network" "main" {}

locals {
  looped = [for subnet in azurerm_virtual_network.main.subnet : subnet.address_prefixes[0]]
  picked = tolist(azurerm_virtual_network.main.subnet)[0].address_prefixes[0]
  named  = templatefile("missing.tpl", { subnets = azurerm_virtual_network.main.subnet })
}

resource "azurerm_analysis_services_server" "main" {
  power_bi_service_enabled = false

  ipv4_firewall_rule {}
}
