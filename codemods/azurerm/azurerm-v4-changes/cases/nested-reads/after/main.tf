resource "azurerm_virtual_network" "main" {}

# tfmod-todo(azurerm-v4-changes): the attribute `subnet.address_prefix` is now `address_prefixes[0]`
#   Also, `templatefile("missing.tpl", { subnets = azurerm_virtual_network.main.subnet })` in main.tf may read the
#   old `address_prefix`. If it does, change it by hand. Then delete this comment.
locals {
  looped = [for subnet in azurerm_virtual_network.main.subnet : subnet.address_prefixes[0]]
  picked = tolist(azurerm_virtual_network.main.subnet)[0].address_prefixes[0]
  named  = templatefile("missing.tpl", { subnets = azurerm_virtual_network.main.subnet })
}

resource "azurerm_analysis_services_server" "main" {
  power_bi_service_enabled = false

  ipv4_firewall_rule {}
}
