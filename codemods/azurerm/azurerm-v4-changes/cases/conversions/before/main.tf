terraform {
  required_providers {
    azurerm = {
      source  = "hashicorp/azurerm"
      version = "~> 3.50"
    }
  }
}

provider "azurerm" {
  skip_provider_registration = true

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
    health_check_path = "/health"
    auto_heal_enabled = true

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

  policy {
    xml_content = "<policies />"
  }
}

resource "azurerm_monitor_action_group" "pager" {
  name                = "pager"
  resource_group_name = "shop"
  short_name          = "pager"

  event_hub_receiver {
    name         = "alerts"
    event_hub_id = var.hub_id
  }
}

resource "azurerm_monitor_diagnostic_setting" "all" {
  name                           = "all"
  target_resource_id             = var.target_id
  eventhub_authorization_rule_id = var.hub_id

  dynamic "log" {
    for_each = var.logs

    content {
      category = log.value.category
      enabled  = log.value.enabled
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
        disabled_rules  = ["920300", "920440"]
      }
    }
  }
}

resource "azurerm_storage_table_entity" "home" {
  storage_account_name = "files"
  table_name           = "pages"
  partition_key        = "site"
  row_key              = "home"
  entity               = { title = "Home" }
}

resource "azurerm_template_deployment" "legacy" {
  name                = "legacy"
  resource_group_name = "shop"
  deployment_mode     = "Incremental"
  template_body       = "{}"
  parameters          = { size = 2 }
}

output "address" {
  value = azurerm_template_deployment.legacy.outputs["address"]
}
