terraform {
  required_version = ">= 1.11"

  required_providers {
    azurerm = { source = "hashicorp/azurerm", version = "~> 4.74" }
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

  dynamic "static_website" {
    for_each = var.website == null ? [] : [var.website]

    content {
      index_document = static_website.value.index # The app's entry.
    }
  }
}

resource "azurerm_key_vault" "keys" {
  name                       = "keys"
  location                   = "westeurope"
  resource_group_name        = "web"
  tenant_id                  = "00000000-0000-0000-0000-000000000000"
  sku_name                   = "standard"
  rbac_authorization_enabled = true

  dynamic "contact" {
    for_each = var.contacts

    content {
      email = contact.value
    }
  }
}
