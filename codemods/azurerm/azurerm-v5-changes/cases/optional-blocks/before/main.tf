terraform {
  required_providers {
    azurerm = { source = "hashicorp/azurerm", version = "~> 4.74" }
  }
}

variable "mode" {
  type    = string
  default = null
}

variable "endpoints" {
  type = list(string)
}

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

  automatic_update {
    authentication_type = "SystemAssignedIdentity"
  }
}

resource "azurerm_site_recovery_protection_container_mapping" "on" {
  name = "on"

  automatic_update {
    enabled               = true
    automation_account_id = "account"
  }
}

resource "azurerm_subnet" "repeats" {
  name              = "repeats"
  service_endpoints = concat(["Microsoft.Storage"], var.endpoints)
}

resource "azurerm_subnet" "written_twice" {
  name              = "written-twice"
  service_endpoints = ["Microsoft.Sql", "Microsoft.Sql"]
}
