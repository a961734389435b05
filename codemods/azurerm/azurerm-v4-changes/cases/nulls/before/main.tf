variable "sites" {
  type = map(object({
    sku  = optional(string)
    tier = optional(string, "Standard")
    logs = list(object({ category = string, enabled = optional(bool) }))
  }))
}

variable "subnet_id" {
  default = null
}

locals {
  chosen = { for name, site in var.sites : name => site if site.sku != null }
  merged = merge({ sku = null }, {})
}

resource "azurerm_lb" "optional" {
  for_each = var.sites
  sku      = each.value.sku
}

resource "azurerm_lb" "with_default" {
  for_each = var.sites
  sku      = each.value.tier
}

resource "azurerm_lb" "filtered" {
  for_each = local.chosen
  sku      = each.value.sku
}

resource "azurerm_lb" "merged" {
  sku = local.merged.sku
}

resource "azurerm_monitor_diagnostic_setting" "site" {
  for_each = var.sites

  dynamic "log" {
    for_each = each.value.logs
    content {
      category = log.value.category
      enabled  = log.value.enabled
    }
  }
}

resource "azurerm_container_registry" "images" {
  for_each = { a = { days = null } }

  retention_policy {
    days    = each.value.days
    enabled = true
  }
}

resource "azurerm_postgresql_flexible_server" "private" {
  delegated_subnet_id = "id"
}

resource "azurerm_postgresql_flexible_server" "either" {
  delegated_subnet_id = var.subnet_id
}

resource "azurerm_kubernetes_cluster" "admins" {
  azure_active_directory_role_based_access_control {
    admin_group_object_ids = local.merged.sku
  }
}

resource "azurerm_monitor_diagnostic_setting" "keyed" {
  dynamic "log" {
    for_each = { Audit = var.audits, Flow = null }
    content {
      category = log.key
      enabled  = log.value
    }
  }
}
