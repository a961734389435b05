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
  name                = "images"
  location            = "westeurope"
  resource_group_name = "shop"
  sku                 = "Premium"

  retention_policy {
    enabled = true
    days    = var.keep_days
  }

  trust_policy {
    enabled = false
  }
}

resource "azurerm_monitor_diagnostic_setting" "registry" {
  name                       = "registry"
  target_resource_id         = azurerm_container_registry.images.id
  log_analytics_workspace_id = var.workspace_id

  log {
    category = "ContainerRegistryLoginEvents"
  }

  log {
    category = "ContainerRegistryRepositoryEvents"
    enabled  = var.trace
  }
}

resource "azurerm_kubernetes_cluster" "apps" {
  name                            = "apps"
  location                        = "westeurope"
  resource_group_name             = "shop"
  api_server_authorized_ip_ranges = ["203.0.113.0/24"]
  dns_prefix                      = "apps"

  default_node_pool {
    name                = "system"
    vm_size             = "Standard_D2s_v3"
    node_count          = 2
    enable_auto_scaling = false
  }

  identity {
    type = "SystemAssigned"
  }

  azure_active_directory_role_based_access_control {
    managed            = true
    azure_rbac_enabled = true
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
}

resource "azurerm_cosmosdb_account" "catalog" {
  name                = "catalog"
  location            = "westeurope"
  resource_group_name = "shop"
  offer_type          = "Standard"
  enable_free_tier    = true
  ip_range_filter     = "203.0.113.0/24,198.51.100.7"

  consistency_policy {
    consistency_level = "Session"
  }

  geo_location {
    location          = "westeurope"
    failover_priority = 0
  }
}
