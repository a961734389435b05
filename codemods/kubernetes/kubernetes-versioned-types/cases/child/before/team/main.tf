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

resource "kubernetes_namespace" "team" {
  metadata {
    name = var.name
  }
}

resource "kubernetes_service_account" "each" {
  for_each = var.accounts

  metadata {
    name      = each.key
    namespace = kubernetes_namespace.team.metadata[0].name
  }
}

resource "kubernetes_config_map" "settings" {
  count = var.copies

  metadata {
    name      = "${local.prefix}-${count.index}"
    namespace = var.shared
  }
}

# The root module cannot read this data source.
resource "kubernetes_namespace" "looked_up" {
  metadata {
    name = data.external.name.result.name
  }
}
