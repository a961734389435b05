variable "workspace_id" {
  type    = string
  default = null
}

variable "off" {
  type    = bool
  default = null
}

variable "metrics" {
  type = map(bool)
}

resource "azurerm_container_app_environment" "apps" {
  name                       = "apps"
  location                   = "westeurope"
  resource_group_name        = "apps"
  log_analytics_workspace_id = var.workspace_id
}

resource "azurerm_application_insights" "apps" {
  name                          = "apps"
  location                      = "westeurope"
  resource_group_name           = "apps"
  application_type              = "web"
  local_authentication_disabled = var.off
}

resource "azurerm_key_vault" "both" {
  name                       = "both"
  location                   = "westeurope"
  resource_group_name        = "apps"
  tenant_id                  = "00000000-0000-0000-0000-000000000000"
  sku_name                   = "standard"
  enable_rbac_authorization  = var.off
  rbac_authorization_enabled = null
}

resource "azurerm_monitor_diagnostic_setting" "vault" {
  name                       = "vault"
  target_resource_id         = azurerm_key_vault.both.id
  log_analytics_workspace_id = var.workspace_id

  dynamic "metric" {
    for_each = var.metrics

    content {
      category = metric.key
      enabled  = metric.value

      retention_policy {
        enabled = false
      }
    }
  }

  metric {
    category = "Transaction"
    enabled  = false
  }

  metric {
    category = "Capacity"
    enabled  = var.off
  }
}

resource "azurerm_kubernetes_cluster" "apps" {
  name                = "apps"
  location            = "westeurope"
  resource_group_name = "apps"
  dns_prefix          = "apps"

  default_node_pool {
    name = "system"
  }
}

resource "azurerm_mssql_database" "orders" {
  name      = "orders"
  server_id = "/servers/main"

  threat_detection_policy {
    email_account_admins = "Enabled"
  }
}

resource "azurerm_container_registry" "plain" {
  name                = "plain"
  location            = "westeurope"
  resource_group_name = "apps"
  sku                 = "Basic"
}

resource "azurerm_container_registry" "replicated" {
  name                = "replicated"
  location            = "westeurope"
  resource_group_name = "apps"
  sku                 = "Premium"

  dynamic "georeplications" {
    for_each = ["northeurope"]

    content {
      location                  = georeplications.value
      regional_endpoint_enabled = var.off
    }
  }
}

resource "azurerm_hdinsight_spark_cluster" "jobs" {
  storage_account {
    storage_container_id = "https://jobs.blob.core.windows.net/jobs"
    storage_account_key  = "key"
    is_default           = true
  }
}

data "azurerm_role_definition" "reader" {
  name = "Reader"
}

output "role" {
  value = data.azurerm_role_definition.reader.role_definition_id
}

output "keys_are_off" {
  value = azurerm_application_insights.apps.local_authentication_disabled
}
