terraform {
  required_version = ">= 1.7"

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

data "azurerm_client_config" "current" {}

# tfmod-todo(azurerm-v3-changes, may replace): `azurerm_traffic_manager_endpoint.origin` is now `azurerm_traffic_manager_external_endpoint.origin`
#   Also, the provider no longer has the old type. Run `terraform state rm` on
#   `azurerm_traffic_manager_endpoint.origin` before the next plan: the new provider cannot read its state, even to
#   forget it. Then delete this comment.
resource "azurerm_traffic_manager_external_endpoint" "origin" {
  name       = "origin"
  profile_id = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/shop/providers/Microsoft.Network/trafficManagerProfiles/shop"
  target     = "origin.example.com"
  weight     = 1
  enabled    = false
}

removed {
  from = azurerm_traffic_manager_endpoint.origin

  lifecycle {
    destroy = false
  }
}

import {
  to = azurerm_traffic_manager_external_endpoint.origin
  id = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/shop/providers/Microsoft.Network/trafficManagerProfiles/shop/ExternalEndpoints/origin"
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
  minimum_tls_version          = "Disabled"
}

resource "azurerm_mssql_server_extended_auditing_policy" "ledger" {
  server_id         = azurerm_mssql_server.ledger.id
  storage_endpoint  = "https://audit.blob.core.windows.net/"
  retention_in_days = 30
}

import {
  to = azurerm_mssql_server_extended_auditing_policy.ledger
  id = "${azurerm_mssql_server.ledger.id}/extendedAuditingSettings/default"
}

variable "password" {
  type = string
}
