terraform {
  required_version = ">= 1.11"

  required_providers {
    azurerm = { source = "hashicorp/azurerm", version = "~> 4.42" }
  }
}

resource "azurerm_lb_rule" "web" {
  floating_ip_enabled = true # For direct returns.

  lifecycle {
    ignore_changes = [tcp_reset_enabled]
  }
}

resource "azurerm_eventhub" "orders" {
  name         = "orders"
  namespace_id = data.azurerm_eventhub_namespace.main.id
}

data "azurerm_eventhub_namespace" "main" {
  name                = "main"
  resource_group_name = "events"
}

resource "azurerm_monitor_diagnostic_setting" "hub" {
  enabled_metric {
    category = "AllMetrics"
  }
}

# Version 4 has no successor for this yet, and does not deprecate it.
resource "azurerm_subnet" "apps" {
  service_endpoints = ["Microsoft.Sql"]
}

# The new argument would show in the plan.
resource "azurerm_storage_container" "logs" {
  storage_account_name = azurerm_storage_account.logs.name
}

resource "azurerm_storage_account" "logs" {
  name = "logs"
}

resource "azurerm_app_service_plan" "web" {
  name = "web"
}

output "floats" {
  value = azurerm_lb_rule.web.floating_ip_enabled
}
