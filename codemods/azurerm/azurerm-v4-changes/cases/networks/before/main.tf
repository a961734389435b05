terraform {
  required_providers {
    azurerm = {
      source  = "hashicorp/azurerm"
      version = "~> 3.50"
    }
  }
}

provider "azurerm" {
  features {}
}

variable "isolated" {
  type    = bool
  default = false
}

resource "azurerm_lb" "web" {
  name                = "web"
  location            = "westeurope"
  resource_group_name = "shop"
}

resource "azurerm_virtual_network" "core" {
  name                = "core"
  location            = "westeurope"
  resource_group_name = "shop"
  address_space       = ["10.0.0.0/16"]
}

resource "azurerm_route_table" "spokes" {
  name                          = "spokes"
  location                      = "westeurope"
  resource_group_name           = "shop"
  disable_bgp_route_propagation = var.isolated
}

resource "azurerm_subnet" "endpoints" {
  name                                           = "endpoints"
  resource_group_name                            = "shop"
  virtual_network_name                           = azurerm_virtual_network.core.name
  address_prefixes                               = [cidrsubnet(azurerm_virtual_network.core.address_space[0], 8, 1)]
  enforce_private_link_endpoint_network_policies = true # For the vault.
}

resource "azurerm_subnet" "apps" {
  name                 = "apps"
  resource_group_name  = "shop"
  virtual_network_name = azurerm_virtual_network.core.name
  address_prefixes     = ["10.0.2.0/24"]
}

output "isolated" {
  value = azurerm_route_table.spokes.disable_bgp_route_propagation
}
