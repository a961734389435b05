terraform {
  required_providers {
    azurerm = {
      source  = "hashicorp/azurerm"
      version = "~> 4.10"
    }
  }
}

resource "azurerm_public_ip" "gateway" {
  name                = "gateway"
  location            = "westeurope"
  resource_group_name = "shop"
  allocation_method   = "Static"
}

resource "azurerm_storage_account" "files" {
  name                     = "files"
  location                 = "westeurope"
  resource_group_name      = "shop"
  account_tier             = "Standard"
  account_replication_type = "LRS"
}

resource "azurerm_virtual_network" "core" {
  name                = "core"
  location            = "westeurope"
  resource_group_name = "shop"
  address_space       = ["10.0.0.0/16"]
}

resource "azurerm_cosmosdb_account" "catalog" {
  name                = "catalog"
  location            = "westeurope"
  resource_group_name = "shop"
  ip_range_filter     = ["203.0.113.0/24"]
}
