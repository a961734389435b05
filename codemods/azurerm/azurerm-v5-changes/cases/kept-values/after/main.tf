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
  logs_destination           = var.workspace_id != null ? "log-analytics" : null
}

resource "azurerm_application_insights" "apps" {
  name                         = "apps"
  location                     = "westeurope"
  resource_group_name          = "apps"
  application_type             = "web"
  local_authentication_enabled = var.off == null ? null : (!var.off)
}

resource "azurerm_key_vault" "both" {
  name                       = "both"
  location                   = "westeurope"
  resource_group_name        = "apps"
  tenant_id                  = "00000000-0000-0000-0000-000000000000"
  sku_name                   = "standard"
  rbac_authorization_enabled = null != null ? null : var.off
}

resource "azurerm_monitor_diagnostic_setting" "vault" {
  name                       = "vault"
  target_resource_id         = azurerm_key_vault.both.id
  log_analytics_workspace_id = var.workspace_id

  dynamic "enabled_metric" {
    for_each = { for metric_key, metric in var.metrics : metric_key => metric if metric }

    content {
      category = enabled_metric.key
    }
  }

  dynamic "enabled_metric" {
    for_each = coalesce(var.off, true) ? [1] : []

    content {
      category = "Capacity"
    }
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

  lifecycle {
    ignore_changes = [oidc_issuer_enabled]
  }

  node_provisioning_profile {
    mode = "Manual"
  }
}

resource "azurerm_mssql_database" "orders" {
  name      = "orders"
  server_id = "/servers/main"

  threat_detection_policy {
    email_account_admins_enabled = true
  }

  lifecycle {
    ignore_changes = [enclave_type]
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
      location                        = georeplications.value
      global_endpoint_routing_enabled = coalesce(var.off, false)
    }
  }
}

resource "azurerm_hdinsight_spark_cluster" "jobs" {
  tls_min_version = "1.2"

  storage_account {
    storage_container_url = "https://jobs.blob.core.windows.net/jobs"
    storage_account_key   = "key"
    is_default            = true
  }

  lifecycle {
    ignore_changes = [storage_account, tls_min_version]
  }
}

data "azurerm_role_definition" "reader" {
  name = "Reader"
}

output "role" {
  value = data.azurerm_role_definition.reader.id
}

output "keys_are_off" {
  value = (!azurerm_application_insights.apps.local_authentication_enabled)
}
