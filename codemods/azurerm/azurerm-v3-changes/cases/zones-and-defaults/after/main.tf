terraform {
  required_providers {
    azurerm = {
      source  = "hashicorp/azurerm"
      version = "~> 3.0"
    }
  }
}

provider "azurerm" {
  features {}
}

variable "zone" {
  type    = string
  default = "2"
}

resource "azurerm_public_ip" "chosen" {
  name                = "chosen"
  location            = "westeurope"
  resource_group_name = "shop"
  allocation_method   = "Static"
  sku                 = "Standard"
  zones               = lookup({ No-Zone = [], Zone-Redundant = ["1", "2", "3"] }, var.zone, [var.zone])
}

resource "azurerm_public_ip" "everywhere" {
  name                = "everywhere"
  location            = "westeurope"
  resource_group_name = "shop"
  allocation_method   = "Static"
  sku                 = "Standard"
  zones               = ["1", "2", "3"]
}

resource "azurerm_public_ip" "unsaid" {
  name                = "unsaid"
  location            = "westeurope"
  resource_group_name = "shop"
  allocation_method   = "Static"
  sku                 = "Standard"

  lifecycle {
    ignore_changes = [zones]
  }
}

resource "azurerm_storage_account" "files" {
  name                            = "files"
  location                        = "westeurope"
  resource_group_name             = "shop"
  account_tier                    = "Standard"
  account_replication_type        = "LRS"
  allow_nested_items_to_be_public = false
  min_tls_version                 = "TLS1_0"
}

resource "azurerm_storage_account" "site" {
  name                            = "site"
  location                        = "westeurope"
  resource_group_name             = "shop"
  account_tier                    = "Standard"
  account_replication_type        = "LRS"
  allow_nested_items_to_be_public = true
  min_tls_version                 = "TLS1_0"
}

resource "azurerm_subnet" "apps" {
  name                 = "apps"
  resource_group_name  = "shop"
  virtual_network_name = "core"
  address_prefixes     = ["10.0.1.0/24"]
}

resource "azurerm_key_vault_access_policy" "reader" {
  key_vault_id       = var.vault_id
  tenant_id          = var.tenant_id
  object_id          = var.object_id
  key_permissions    = ["Get", "UnwrapKey"]
  secret_permissions = ["Get", "List"]
}

variable "vault_id" {
  type = string
}

variable "tenant_id" {
  type = string
}

variable "object_id" {
  type = string
}

resource "azurerm_postgresql_server" "ledger" {
  name                             = "ledger"
  location                         = "westeurope"
  resource_group_name              = "shop"
  sku_name                         = "GP_Gen5_2"
  version                          = "11"
  ssl_enforcement_enabled          = true
  storage_mb                       = 5120
  auto_grow_enabled                = false # The quota is fixed.
  ssl_minimal_tls_version_enforced = "TLSEnforcementDisabled"
}

output "range" {
  value = azurerm_subnet.apps.address_prefixes[0]
}
