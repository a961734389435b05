terraform {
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

variable "keep_days" {
  type    = number
  default = 14
}

variable "trace" {
  type    = bool
  default = false
}

variable "workspace_id" {
  type = string
}

resource "azurerm_container_registry" "images" {
  name                     = "images"
  location                 = "westeurope"
  resource_group_name      = "shop"
  sku                      = "Premium"
  trust_policy_enabled     = false
  retention_policy_in_days = var.keep_days
}

resource "azurerm_monitor_diagnostic_setting" "registry" {
  name                       = "registry"
  target_resource_id         = azurerm_container_registry.images.id
  log_analytics_workspace_id = var.workspace_id

  enabled_log {
    category = "ContainerRegistryLoginEvents"
  }

  dynamic "enabled_log" {
    for_each = var.trace ? [1] : []

    content {
      category = "ContainerRegistryRepositoryEvents"
    }
  }
}

data "azurerm_client_config" "current" {}

resource "azurerm_kubernetes_cluster" "apps" {
  name                         = "apps"
  location                     = "westeurope"
  resource_group_name          = "shop"
  dns_prefix                   = "apps"
  image_cleaner_interval_hours = 48

  default_node_pool {
    name                 = "system"
    vm_size              = "Standard_D2s_v3"
    node_count           = 2
    auto_scaling_enabled = false
  }

  identity {
    type = "SystemAssigned"
  }

  azure_active_directory_role_based_access_control {
    azure_rbac_enabled = true
    tenant_id          = data.azurerm_client_config.current.tenant_id
  }

  api_server_access_profile {
    authorized_ip_ranges = ["203.0.113.0/24"]
  }

  lifecycle {
    ignore_changes = [node_os_upgrade_channel]
  }
}

resource "azurerm_iothub" "sensors" {
  name                = "sensors"
  location            = "westeurope"
  resource_group_name = "shop"

  sku {
    name     = "S1"
    capacity = 1
  }

  lifecycle {
    ignore_changes = [min_tls_version, event_hub_partition_count]
  }
}

resource "azurerm_cosmosdb_account" "catalog" {
  name                = "catalog"
  location            = "westeurope"
  resource_group_name = "shop"
  offer_type          = "Standard"
  free_tier_enabled   = true
  ip_range_filter     = setsubtract(split(",", "203.0.113.0/24,198.51.100.7"), [""])

  consistency_policy {
    consistency_level = "Session"
  }

  geo_location {
    location          = "westeurope"
    failover_priority = 0
  }

  lifecycle {
    ignore_changes = [minimal_tls_version]
  }
}
