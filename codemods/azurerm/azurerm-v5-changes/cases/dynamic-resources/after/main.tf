terraform {
  required_version = ">= 1.11"

  required_providers {
    azurerm = { source = "hashicorp/azurerm", version = "~> 5.0" }
  }
}

provider "azurerm" {
  resource_provider_registrations = "core"
  features {}
}

variable "website" {
  type    = object({ index = string })
  default = null
}

variable "contacts" {
  type    = list(string)
  default = []
}

resource "azurerm_storage_account" "site" {
  name                            = "site"
  location                        = "westeurope"
  resource_group_name             = "web"
  account_tier                    = "Standard"
  account_replication_type        = "LRS"
  allow_nested_items_to_be_public = false
}

resource "azurerm_storage_account_static_website" "site" {
  for_each = { for key, value in var.website == null ? [] : [var.website] : key => value }

  storage_account_id = azurerm_storage_account.site.id
  index_document     = each.value.index # The app's entry.
}

import {
  for_each = { for key, value in var.website == null ? [] : [var.website] : key => value }
  to       = azurerm_storage_account_static_website.site[each.key]
  id       = azurerm_storage_account.site.id
}

resource "azurerm_key_vault" "keys" {
  name                       = "keys"
  location                   = "westeurope"
  resource_group_name        = "web"
  tenant_id                  = "00000000-0000-0000-0000-000000000000"
  sku_name                   = "standard"
  rbac_authorization_enabled = true
}

resource "azurerm_key_vault_certificate_contacts" "keys" {
  for_each = length(var.contacts) > 0 ? { this = true } : {}

  key_vault_id = azurerm_key_vault.keys.id

  dynamic "contact" {
    for_each = var.contacts

    content {
      email = contact.value
    }
  }
}

import {
  for_each = length(var.contacts) > 0 ? { this = true } : {}
  to       = azurerm_key_vault_certificate_contacts.keys[each.key]
  id       = "${azurerm_key_vault.keys.vault_uri}certificates/contacts"
}
