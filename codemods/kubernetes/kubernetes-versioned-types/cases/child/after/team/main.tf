terraform {
  required_version = ">= 1.7"

  required_providers {
    kubernetes = { source = "hashicorp/kubernetes", version = ">= 2.7" }
  }
}

variable "name" {
  type = string
}

variable "shared" {
  type = string
}

variable "accounts" {
  type = set(string)
}

variable "copies" {
  type    = number
  default = 2
}

data "external" "name" {
  program = ["./name"]
}

locals {
  prefix = "${var.name}-settings"
}

resource "kubernetes_namespace_v1" "team" {
  metadata {
    name = var.name
  }
}

removed {
  from = kubernetes_namespace.team

  lifecycle {
    destroy = false
  }
}

resource "kubernetes_service_account_v1" "each" {
  for_each = var.accounts

  metadata {
    name      = each.key
    namespace = kubernetes_namespace_v1.team.metadata[0].name
  }
}

removed {
  from = kubernetes_service_account.each

  lifecycle {
    destroy = false
  }
}

resource "kubernetes_config_map_v1" "settings" {
  count = var.copies

  metadata {
    name      = "${local.prefix}-${count.index}"
    namespace = var.shared
  }
}

removed {
  from = kubernetes_config_map.settings

  lifecycle {
    destroy = false
  }
}

# The root module cannot read this data source.
resource "kubernetes_namespace" "looked_up" {
  metadata {
    name = data.external.name.result.name
  }
}
