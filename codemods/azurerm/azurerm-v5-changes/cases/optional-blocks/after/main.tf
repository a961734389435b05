terraform {
  required_providers {
    azurerm = { source = "hashicorp/azurerm", version = "~> 5.0" }
  }
}

variable "mode" {
  type    = string
  default = null
}

variable "endpoints" {
  type = list(string)
}

# tfmod-todo(azurerm-v5-changes): whether the rule applies depends on `node_provisioning_profile`, which may make no block
#   Where it applies, `node_provisioning_profile` is now required, and a cluster that had none is `Manual`. Where it
#   makes none, make the change by hand. Then delete this comment.
resource "azurerm_kubernetes_cluster" "apps" {
  name                = "apps"
  oidc_issuer_enabled = true

  dynamic "node_provisioning_profile" {
    for_each = var.mode == null ? [] : [var.mode]
    content {
      mode = node_provisioning_profile.value
    }
  }
}

resource "azurerm_site_recovery_protection_container_mapping" "off" {
  name = "off"
}

resource "azurerm_site_recovery_protection_container_mapping" "on" {
  name = "on"

  automatic_update {
    automation_account_id = "account"
  }
}

resource "azurerm_subnet" "repeats" {
  name = "repeats"

  dynamic "service_endpoint" {
    for_each = distinct(concat(["Microsoft.Storage"], var.endpoints))

    content {
      service = service_endpoint.value
    }
  }
}

resource "azurerm_subnet" "written_twice" {
  name = "written-twice"

  service_endpoint {
    service = "Microsoft.Sql"
  }
}
