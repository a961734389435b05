terraform {
  required_providers {
    azurerm = {
      source  = "hashicorp/azurerm"
      version = "~> 2.90"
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
  availability_zone   = var.zone
}

resource "azurerm_public_ip" "everywhere" {
  name                = "everywhere"
  location            = "westeurope"
  resource_group_name = "shop"
  allocation_method   = "Static"
  sku                 = "Standard"
  availability_zone   = "Zone-Redundant"
}

resource "azurerm_public_ip" "unsaid" {
  name                = "unsaid"
  location            = "westeurope"
  resource_group_name = "shop"
  allocation_method   = "Static"
  sku                 = "Standard"
}

resource "azurerm_storage_account" "files" {
  name                     = "files"
  location                 = "westeurope"
  resource_group_name      = "shop"
  account_tier             = "Standard"
  account_replication_type = "LRS"
}

resource "azurerm_storage_account" "site" {
  name                     = "site"
  location                 = "westeurope"
  resource_group_name      = "shop"
  account_tier             = "Standard"
  account_replication_type = "LRS"
  allow_blob_public_access = true
}

resource "azurerm_subnet" "apps" {
  name                 = "apps"
  resource_group_name  = "shop"
  virtual_network_name = "core"
  address_prefix       = "10.0.1.0/24"
}

resource "azurerm_key_vault_access_policy" "reader" {
  key_vault_id       = var.vault_id
  tenant_id          = var.tenant_id
  object_id          = var.object_id
  key_permissions    = ["get", "unwrapKey"]
  secret_permissions = ["Get", "list"]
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
  name                = "ledger"
  location            = "westeurope"
  resource_group_name = "shop"
  sku_name            = "GP_Gen5_2"
  version             = "11"
  ssl_enforcement     = "Enabled"

  storage_profile {
    storage_mb = 5120
    auto_grow  = "Disabled" # The quota is fixed.
  }
}

output "range" {
  value = azurerm_subnet.apps.address_prefix
}
