provider "azurerm" {
  resource_provider_registrations = "core"
  features {}
}

variable "other_account" {
  type = string
}

module "archive" {
  source = "./archive"
}

resource "azurerm_storage_account" "site" {
  name                     = "site"
  location                 = "westeurope"
  resource_group_name      = "web"
  account_tier             = "Standard"
  account_replication_type = "LRS"

  static_website {
    index_document = "index.html" # The app's entry.
  }

  queue_properties {
    hour_metrics {
      enabled = true
      version = "1.0"
    }

    minute_metrics {
      enabled = false
      version = "1.0"
    }
  }
}

locals {
  account = azurerm_storage_account.site.name
}

resource "azurerm_storage_container" "team" {
  for_each = toset(["red", "blue"])

  name                 = each.key
  storage_account_name = local.account
}

resource "azurerm_storage_container" "old" {
  name                 = "old"
  storage_account_name = module.archive.name
}

resource "azurerm_storage_container" "done" {
  name               = "done"
  storage_account_id = azurerm_storage_account.site.id
}

resource "azurerm_storage_queue" "elsewhere" {
  name                 = "jobs"
  storage_account_name = var.other_account
}

resource "azurerm_storage_blob" "logo" {
  name                   = "logo.png"
  storage_account_name   = azurerm_storage_account.site.name
  storage_container_name = azurerm_storage_container.team["red"].name
  type                   = "Block"
}

resource "azurerm_storage_blob" "index" {
  name                   = "index.html"
  storage_account_name   = azurerm_storage_account.site.name
  storage_container_name = "$web"
  type                   = "Block"
}

resource "azurerm_storage_share" "docs" {
  name                 = "docs"
  storage_account_name = azurerm_storage_account.site.name
  quota                = 5
}

resource "azurerm_storage_share_directory" "drafts" {
  name             = "drafts"
  storage_share_id = azurerm_storage_share.docs.id
}

resource "azurerm_storage_table" "users" {
  name                 = "users"
  storage_account_name = azurerm_storage_account.site.name
}

resource "azurerm_storage_table_entity" "admin" {
  storage_table_id = azurerm_storage_table.users.id
  partition_key    = "a"
  row_key          = "a"
  entity           = {}
}

resource "azurerm_storage_account_customer_managed_key" "site" {
  storage_account_id = azurerm_storage_account.site.id
  key_vault_uri      = "https://keys.vault.azure.net/"
  key_name           = "site"
}

output "urls" {
  value = { for name, container in azurerm_storage_container.team : name => container.id }
}

output "scopes" {
  value = [
    azurerm_storage_container.old.resource_manager_id,
    azurerm_storage_container.done.resource_manager_id,
    azurerm_storage_container.done.id,
    azurerm_storage_share.docs.resource_manager_id,
  ]
}

output "account" {
  value = azurerm_storage_container.old.storage_account_name
}

output "table" {
  value = azurerm_storage_table.users.id
}

output "queue" {
  value = azurerm_storage_queue.elsewhere.id
}
