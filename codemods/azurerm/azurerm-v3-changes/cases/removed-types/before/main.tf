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

resource "azurerm_traffic_manager_endpoint" "origin" {
  name                = "origin"
  resource_group_name = "shop"
  profile_name        = "shop"
  type                = "externalEndpoints"
  target              = "origin.example.com"
  weight              = 1
  endpoint_status     = "Disabled"
}

resource "azurerm_policy_assignment" "tags" {
  name                 = "tags"
  scope                = var.scope
  policy_definition_id = var.definition_id
}

variable "scope" {
  type = string
}

variable "definition_id" {
  type = string
}

resource "azurerm_mssql_server" "ledger" {
  name                         = "ledger"
  location                     = "westeurope"
  resource_group_name          = "shop"
  version                      = "12.0"
  administrator_login          = "keeper"
  administrator_login_password = var.password

  extended_auditing_policy {
    storage_endpoint  = "https://audit.blob.core.windows.net/"
    retention_in_days = 30
  }
}

variable "password" {
  type = string
}
