terraform {
  required_providers {
    azurerm = {
      source  = "hashicorp/azurerm"
      version = "~> 3.50"
    }
  }
}

provider "azurerm" {
  features {}
}

variable "password" {
  type = string
}

resource "azurerm_sql_server" "ledger" {
  name                         = "ledger"
  location                     = "westeurope"
  resource_group_name          = "shop"
  version                      = "12.0"
  administrator_login          = "keeper"
  administrator_login_password = var.password
}

resource "azurerm_sql_database" "books" {
  name                             = "books"
  location                         = "westeurope"
  resource_group_name              = "shop"
  server_name                      = azurerm_sql_server.ledger.name
  edition                          = "Standard"
  requested_service_objective_name = "S1"
}

resource "azurerm_sql_firewall_rule" "office" {
  name                = "office"
  resource_group_name = "shop"
  server_name         = "reports"
  start_ip_address    = "203.0.113.1"
  end_ip_address      = "203.0.113.9"
}

resource "azurerm_mysql_database" "blog" {
  name                = "blog"
  resource_group_name = "shop"
  server_name         = "blog"
  charset             = "utf8"
  collation           = "utf8_unicode_ci"
}

output "host" {
  value = azurerm_sql_server.ledger.fully_qualified_domain_name
}
