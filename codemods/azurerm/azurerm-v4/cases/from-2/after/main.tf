terraform {
  required_providers {
    azurerm = {
      source  = "hashicorp/azurerm"
      version = "~> 4.0"
    }
  }
}

resource "azurerm_storage_account" "files" {
  name                             = "files"
  location                         = "westeurope"
  resource_group_name              = "shop"
  account_tier                     = "Standard"
  account_replication_type         = "LRS"
  allow_nested_items_to_be_public  = false
  https_traffic_only_enabled       = true
  cross_tenant_replication_enabled = true
  min_tls_version                  = "TLS1_0"
}
