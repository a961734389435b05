terraform {
  required_providers {
    azurerm = {
      source  = "hashicorp/azurerm"
      version = "~> 2.90"
    }
  }
}

resource "azurerm_storage_account" "files" {
  name                      = "files"
  location                  = "westeurope"
  resource_group_name       = "shop"
  account_tier              = "Standard"
  account_replication_type  = "LRS"
  allow_blob_public_access  = false
  enable_https_traffic_only = true
}
