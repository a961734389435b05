terraform {
  required_version = ">= 1.11"

  required_providers {
    azurerm = { source = "hashicorp/azurerm", version = "~> 5.0" }
  }
}

resource "azurerm_storage_account" "logs" {
  name                             = "logs"
  location                         = "westeurope"
  resource_group_name              = "logs"
  account_tier                     = "Standard"
  account_replication_type         = "LRS"
  min_tls_version                  = "TLS1_2"
  cross_tenant_replication_enabled = true
  allow_nested_items_to_be_public  = false
}

resource "azurerm_container_registry" "images" {
  name                = "images"
  location            = "westeurope"
  resource_group_name = "logs"
  sku                 = "Premium"
}

resource "azurerm_monitor_diagnostic_setting" "logs" {
  name               = "logs"
  target_resource_id = azurerm_container_registry.images.id
  storage_account_id = azurerm_storage_account.logs.id

  enabled_log {
    category = "ContainerRegistryLoginEvents"
  }
}
