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
  name                            = "site"
  location                        = "westeurope"
  resource_group_name             = "web"
  account_tier                    = "Standard"
  account_replication_type        = "LRS"
  allow_nested_items_to_be_public = true
}

resource "azurerm_storage_account_queue_properties" "site" {
  storage_account_id = azurerm_storage_account.site.id

  hour_metrics {
    version = "1.0"
  }
}

import {
  to = azurerm_storage_account_queue_properties.site
  id = azurerm_storage_account.site.id
}

resource "azurerm_storage_account_static_website" "site" {
  storage_account_id = azurerm_storage_account.site.id
  index_document     = "index.html" # The app's entry.
}

import {
  to = azurerm_storage_account_static_website.site
  id = azurerm_storage_account.site.id
}

locals {
  account = azurerm_storage_account.site.name
}

resource "azurerm_storage_container" "team" {
  for_each = toset(["red", "blue"])

  name               = each.key
  storage_account_id = azurerm_storage_account.site.id
}

resource "azurerm_storage_container" "old" {
  name               = "old"
  storage_account_id = module.archive.account_id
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
  name                 = "logo.png"
  storage_container_id = azurerm_storage_container.team["red"].id
  type                 = "Block"
}

resource "azurerm_storage_blob" "index" {
  name                 = "index.html"
  storage_container_id = "${azurerm_storage_account.site.id}/blobServices/default/containers/$web"
  type                 = "Block"
}

resource "azurerm_storage_share" "docs" {
  name               = "docs"
  storage_account_id = azurerm_storage_account.site.id
  quota              = 5
}

resource "azurerm_storage_share_directory" "drafts" {
  name              = "drafts"
  storage_share_url = azurerm_storage_share.docs.url
}

# tfmod-todo(azurerm-v5-changes): `storage_account_name` is now `storage_account_id`
#   Also, `azurerm_storage_table.users.id` reads the attribute `id`, which has changed. It was the table's URL,
#   `https://ACCOUNT.table.core.windows.net/Tables('NAME')`, and is now its resource ID. Write the URL out where
#   that is meant. Then delete this comment.
resource "azurerm_storage_table" "users" {
  name               = "users"
  storage_account_id = azurerm_storage_account.site.id
}

resource "azurerm_storage_table_entity" "admin" {
  storage_table_id = azurerm_storage_table.users.id
  partition_key    = "a"
  row_key          = "a"
  entity           = {}
}

resource "azurerm_storage_account_customer_managed_key" "site" {
  storage_account_id = azurerm_storage_account.site.id
  key_vault_key_id   = join("/", compact([trimsuffix("https://keys.vault.azure.net/", "/"), "keys", "site", null]))
}

output "urls" {
  value = { for name, container in azurerm_storage_container.team : name => container.url }
}

output "scopes" {
  value = [
    azurerm_storage_container.old.id,
    azurerm_storage_container.done.id,
    azurerm_storage_container.done.id,
    azurerm_storage_share.docs.rbac_scope_id,
  ]
}

output "account" {
  value = basename(azurerm_storage_container.old.storage_account_id)
}

output "table" {
  value = azurerm_storage_table.users.id
}

output "queue" {
  value = azurerm_storage_queue.elsewhere.id
}
