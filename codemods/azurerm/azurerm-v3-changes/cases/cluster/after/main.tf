terraform {
  required_providers {
    azurerm = {
      source  = "hashicorp/azurerm"
      version = "~> 3.0"
    }
  }
}

provider "azurerm" {
  features {}
}

variable "workspace_id" {
  type    = string
  default = null
}

resource "azurerm_kubernetes_cluster" "apps" {
  name                              = "apps"
  location                          = "westeurope"
  resource_group_name               = "shop"
  dns_prefix                        = "apps"
  role_based_access_control_enabled = true
  azure_policy_enabled              = true

  default_node_pool {
    name       = "system"
    vm_size    = "Standard_D2s_v3"
    node_count = 2
    zones      = ["1", "2"]
  }

  identity {
    type = "SystemAssigned"
  }

  azure_active_directory_role_based_access_control {
    managed            = true
    azure_rbac_enabled = true
  }

  # Only production has a workspace.
  dynamic "oms_agent" {
    for_each = var.workspace_id != null ? [1] : []

    content {
      log_analytics_workspace_id = var.workspace_id
    }
  }
}

output "monitor" {
  value = azurerm_kubernetes_cluster.apps.oms_agent[0].oms_agent_identity
}
