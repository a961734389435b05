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
  sku      = coalesce(each.value.sku, "Basic")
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
  sku = coalesce(local.merged.sku, "Basic")
}

resource "azurerm_monitor_diagnostic_setting" "site" {
  for_each = var.sites

  dynamic "enabled_log" {
    for_each = [for log in each.value.logs : log if coalesce(log.enabled, true)]
    content {
      category = enabled_log.value.category
    }
  }
}

resource "azurerm_container_registry" "images" {
  for_each                 = { a = { days = null } }
  retention_policy_in_days = coalesce(each.value.days, 7)
}

resource "azurerm_postgresql_flexible_server" "private" {
  delegated_subnet_id           = "id"
  public_network_access_enabled = false
}

resource "azurerm_postgresql_flexible_server" "either" {
  delegated_subnet_id           = var.subnet_id
  public_network_access_enabled = var.subnet_id == null
}

# tfmod-todo(azurerm-v4-changes): whether the rule applies depends on `admin_group_object_ids`, which may be null
#   Where it is null, make the change by hand. Then delete this comment.
resource "azurerm_kubernetes_cluster" "admins" {
  image_cleaner_interval_hours = 48

  azure_active_directory_role_based_access_control {
    admin_group_object_ids = local.merged.sku
  }

  lifecycle {
    ignore_changes = [node_os_upgrade_channel]
  }
}

resource "azurerm_monitor_diagnostic_setting" "keyed" {
  dynamic "enabled_log" {
    for_each = { for log_key, log in { Audit = var.audits, Flow = null } : log_key => log if coalesce(log, true) }
    content {
      category = enabled_log.key
    }
  }
}
