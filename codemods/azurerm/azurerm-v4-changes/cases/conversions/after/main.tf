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
  resource_provider_registrations = "none"

  features {}
}

variable "plan_id" {
  type = string
}

variable "hub_id" {
  type = string
}

variable "logs" {
  type = list(object({ category = string, enabled = bool }))
}

variable "target_id" {
  type = string
}

resource "azurerm_linux_web_app" "site" {
  name                = "site"
  location            = "westeurope"
  resource_group_name = "shop"
  service_plan_id     = var.plan_id

  site_config {
    health_check_path                 = "/health"
    health_check_eviction_time_in_min = 10

    auto_heal_setting {
      action {
        action_type = "Recycle"
      }

      trigger {
        requests {
          count    = 100
          interval = "00:01:00"
        }
      }
    }
  }
}

resource "azurerm_api_management" "gateway" {
  name                = "gateway"
  location            = "westeurope"
  resource_group_name = "shop"
  publisher_name      = "Shop"
  publisher_email     = "api@example.com"
  sku_name            = "Developer_1"
}

resource "azurerm_api_management_policy" "gateway" {
  api_management_id = azurerm_api_management.gateway.id
  xml_content       = "<policies />"
}

import {
  to = azurerm_api_management_policy.gateway
  id = azurerm_api_management.gateway.id
}

resource "azurerm_monitor_action_group" "pager" {
  name                = "pager"
  resource_group_name = "shop"
  short_name          = "pager"

  event_hub_receiver {
    name                = "alerts"
    event_hub_name      = basename(var.hub_id)
    subscription_id     = split("/", var.hub_id)[2]
    event_hub_namespace = split("/", var.hub_id)[8]
  }
}

resource "azurerm_monitor_diagnostic_setting" "all" {
  name                           = "all"
  target_resource_id             = var.target_id
  eventhub_authorization_rule_id = var.hub_id

  dynamic "enabled_log" {
    for_each = [for log in var.logs : log if log.enabled]

    content {
      category = enabled_log.value.category
    }
  }
}

resource "azurerm_web_application_firewall_policy" "front" {
  name                = "front"
  location            = "westeurope"
  resource_group_name = "shop"

  managed_rules {
    managed_rule_set {
      version = "3.2"

      rule_group_override {
        rule_group_name = "REQUEST-920-PROTOCOL-ENFORCEMENT"

        rule {
          id      = "920300"
          enabled = false
        }

        rule {
          id      = "920440"
          enabled = false
        }
      }
    }
  }
}

resource "azurerm_storage_table_entity" "home" {
  storage_table_id = "https://files.table.core.windows.net/Tables('pages')"
  partition_key    = "site"
  row_key          = "home"
  entity           = { title = "Home" }
}

data "azurerm_client_config" "current" {}

# tfmod-todo(azurerm-v4-changes, may replace): `azurerm_template_deployment.legacy` is now `azurerm_resource_group_template_deployment.legacy`
#   Also, the provider no longer has the old type. Run `terraform state rm` on `azurerm_template_deployment.legacy`
#   before the next plan: the new provider cannot read its state, even to forget it. Then delete this comment.
resource "azurerm_resource_group_template_deployment" "legacy" {
  name                = "legacy"
  resource_group_name = "shop"
  deployment_mode     = "Incremental"
  template_content    = "{}"
  parameters_content  = jsonencode({ for name, value in { size = 2 } : name => { value = tostring(value) } })
}

removed {
  from = azurerm_template_deployment.legacy

  lifecycle {
    destroy = false
  }
}

import {
  to = azurerm_resource_group_template_deployment.legacy
  id = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/shop/providers/Microsoft.Resources/deployments/legacy"
}

output "address" {
  value = { for name, output in jsondecode(azurerm_resource_group_template_deployment.legacy.output_content) : name => tostring(output.value) }["address"]
}
