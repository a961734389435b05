terraform {
  required_version = ">= 1.7"

  required_providers {
    kubernetes = { source = "hashicorp/kubernetes", version = "~> 3.0" }
  }
}

provider "kubernetes" {
  config_path = "kubeconfig"
}

variable "stage" {
  type = string
}

resource "kubernetes_namespace_v1" "shared" {
  metadata {
    name = "shared-${var.stage}"
  }
}

removed {
  from = kubernetes_namespace.shared

  lifecycle {
    destroy = false
  }
}

import {
  to = kubernetes_namespace_v1.shared
  id = "shared-${var.stage}"
}

module "team" {
  source = "./team"

  name     = var.stage == "live" ? "team" : "team-${var.stage}"
  shared   = kubernetes_namespace_v1.shared.metadata[0].name
  accounts = ["build", "deploy"]
}

import {
  to = module.team.kubernetes_namespace_v1.team
  id = var.stage == "live" ? "team" : "team-${var.stage}"
}

import {
  for_each = toset(["build", "deploy"])
  to       = module.team.kubernetes_service_account_v1.each[each.key]
  id       = "${(var.stage == "live" ? "team" : "team-${var.stage}")}/${each.key}"
}

import {
  for_each = range(2)
  to       = module.team.kubernetes_config_map_v1.settings[each.key]
  id       = "shared-${var.stage}/${"${(var.stage == "live" ? "team" : "team-${var.stage}")}-settings"}-${each.key}"
}

module "first" {
  source = "./twice"
}

module "second" {
  source = "./twice"
}
