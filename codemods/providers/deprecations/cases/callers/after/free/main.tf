terraform {
  required_providers {
    azurerm = { source = "hashicorp/azurerm", version = "~> 4.42" }
  }
}

resource "azurerm_lb_rule" "web" {
  floating_ip_enabled = true
}
