terraform {
  required_version = ">= 1.11"

  required_providers {
    azurerm = { source = "hashicorp/azurerm", version = "~> 5.0" }
  }
}

resource "azurerm_storage_account" "site" {
  name = "site"
}

resource "azurerm_storage_container" "site" {
  name               = "site"
  storage_account_id = azurerm_storage_account.site.id
}

resource "azurerm_mssql_database" "orders" {
  name = "orders"
}

output "scope" {
  value = azurerm_storage_container.site.id
}
