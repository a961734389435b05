terraform {
  required_providers {
    azurerm = {
      source  = "hashicorp/azurerm"
      version = "~> 2.90"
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
  name                = "apps"
  location            = "westeurope"
  resource_group_name = "shop"
  dns_prefix          = "apps"

  default_node_pool {
    name               = "system"
    vm_size            = "Standard_D2s_v3"
    node_count         = 2
    availability_zones = ["1", "2"]
  }

  identity {
    type = "SystemAssigned"
  }

  role_based_access_control {
    enabled = true

    azure_active_directory {
      managed            = true
      azure_rbac_enabled = true
    }
  }

  addon_profile {
    # Only production has a workspace.
    oms_agent {
      enabled                    = var.workspace_id != null
      log_analytics_workspace_id = var.workspace_id
    }

    azure_policy {
      enabled = true
    }

    aci_connector_linux {
      enabled = false
    }

    kube_dashboard {
      enabled = false
    }
  }
}

output "monitor" {
  value = azurerm_kubernetes_cluster.apps.addon_profile[0].oms_agent[0].oms_agent_identity
}
