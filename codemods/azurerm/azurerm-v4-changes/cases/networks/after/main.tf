terraform {
  required_providers {
    azurerm = {
      source  = "hashicorp/azurerm"
      version = "~> 4.0"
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
  sku                 = "Basic"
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
  bgp_route_propagation_enabled = !var.isolated
}

resource "azurerm_subnet" "endpoints" {
  name                              = "endpoints"
  resource_group_name               = "shop"
  virtual_network_name              = azurerm_virtual_network.core.name
  address_prefixes                  = [cidrsubnet(tolist(azurerm_virtual_network.core.address_space)[0], 8, 1)]
  private_endpoint_network_policies = "Disabled" # For the vault.
}

resource "azurerm_subnet" "apps" {
  name                              = "apps"
  resource_group_name               = "shop"
  virtual_network_name              = azurerm_virtual_network.core.name
  address_prefixes                  = ["10.0.2.0/24"]
  private_endpoint_network_policies = "Enabled"
}

output "isolated" {
  value = (!azurerm_route_table.spokes.bgp_route_propagation_enabled)
}
