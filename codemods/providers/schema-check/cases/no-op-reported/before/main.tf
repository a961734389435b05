terraform {
  required_providers {
    azurerm = { source = "hashicorp/azurerm", version = "~> 4.0" }
    chart   = { source = "hashicorp/helm", version = "~> 3.0" }
  }
}

variable "zone" {
  type = string
}

provider "azurerm" {
  subscription_id = "none"
}

resource "azurerm_virtual_network" "main" {
  name                = "main"
  location            = "westeurope"
  resource_group_name = null
  address_space       = ["10.0.0.0/16"]
  newer_than_tfmod    = true

  encryption {
    enforcement = "AllowUnencrypted"
  }

  encryption {
    enforcement = "DropUnencrypted"
  }

  lifecycle {
    ignore_changes = [vm_protection_enabled]
  }
}

resource "azurerm_public_ip" "main" {
  name                    = "main"
  location                = "westeurope"
  resource_group_name     = "main"
  allocation_method       = "Static"
  zones                   = var.zone
  idle_timeout_in_minutes = ""
}

resource "azurerm_kubernetes_cluster" "main" {
  count = 0
}

resource "helm_release" "web" {
  provider = chart
  name     = "web"
  chart    = "web"
  set      = [{ value = "2" }]
}

locals {
  clusters = azurerm_kubernetes_cluster.main
}

output "reads" {
  value = [
    azurerm_virtual_network.main.address_space[0],
    [for cluster in local.clusters : cluster.network_profile[0].docker_bridge_cidr],
    azurerm_kubernetes_cluster.main[0].network_profile.dns_service_ip,
    helm_release.web.metadata[0].name,
    try(helm_release.web.metadata[0].name, helm_release.web.metadata.name),
    azurerm_kubernetes_cluster.main.*.network_profile[0],
  ]
}
