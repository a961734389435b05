terraform {
  required_version = ">= 1.7"

  required_providers {
    azurerm = {
      source  = "hashicorp/azurerm"
      version = "~> 4.0"
    }
  }
}

provider "azurerm" {
  features {}
}

variable "password" {
  type = string
}

data "azurerm_client_config" "current" {}

# tfmod-todo(azurerm-v4-changes, may replace): `azurerm_sql_server.ledger` is now `azurerm_mssql_server.ledger`
#   Also, the provider no longer has the old type. Run `terraform state rm` on `azurerm_sql_server.ledger` before
#   the next plan: the new provider cannot read its state, even to forget it. Then delete this comment.
resource "azurerm_mssql_server" "ledger" {
  name                         = "ledger"
  location                     = "westeurope"
  resource_group_name          = "shop"
  version                      = "12.0"
  administrator_login          = "keeper"
  administrator_login_password = var.password
}

removed {
  from = azurerm_sql_server.ledger

  lifecycle {
    destroy = false
  }
}

import {
  to = azurerm_mssql_server.ledger
  id = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/shop/providers/Microsoft.Sql/servers/ledger"
}

# tfmod-todo(azurerm-v4-changes, may replace): `azurerm_sql_database.books` is now `azurerm_mssql_database.books`
#   Also, the provider no longer has the old type. Run `terraform state rm` on `azurerm_sql_database.books` before
#   the next plan: the new provider cannot read its state, even to forget it. Then delete this comment.
resource "azurerm_mssql_database" "books" {
  name      = "books"
  server_id = azurerm_mssql_server.ledger.id
  sku_name  = "S1"
}

removed {
  from = azurerm_sql_database.books

  lifecycle {
    destroy = false
  }
}

import {
  to = azurerm_mssql_database.books
  id = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/shop/providers/Microsoft.Sql/servers/${azurerm_mssql_server.ledger.name}/databases/books"
}

# tfmod-todo(azurerm-v4-changes, may replace): `azurerm_sql_firewall_rule.office` is now `azurerm_mssql_firewall_rule.office`
#   Also, the provider no longer has the old type. Run `terraform state rm` on `azurerm_sql_firewall_rule.office`
#   before the next plan: the new provider cannot read its state, even to forget it. Then delete this comment.
resource "azurerm_mssql_firewall_rule" "office" {
  name             = "office"
  server_id        = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/shop/providers/Microsoft.Sql/servers/reports"
  start_ip_address = "203.0.113.1"
  end_ip_address   = "203.0.113.9"
}

removed {
  from = azurerm_sql_firewall_rule.office

  lifecycle {
    destroy = false
  }
}

import {
  to = azurerm_mssql_firewall_rule.office
  id = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/shop/providers/Microsoft.Sql/servers/reports/firewallRules/office"
}

resource "azurerm_mysql_database" "blog" {
  name                = "blog"
  resource_group_name = "shop"
  server_name         = "blog"
  charset             = "utf8"
  collation           = "utf8_unicode_ci"
}

output "host" {
  value = azurerm_mssql_server.ledger.fully_qualified_domain_name
}
