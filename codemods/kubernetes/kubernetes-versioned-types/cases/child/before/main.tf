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

resource "kubernetes_namespace" "shared" {
  metadata {
    name = "shared-${var.stage}"
  }
}

module "team" {
  source = "./team"

  name     = var.stage == "live" ? "team" : "team-${var.stage}"
  shared   = kubernetes_namespace.shared.metadata[0].name
  accounts = ["build", "deploy"]
}

module "first" {
  source = "./twice"
}

module "second" {
  source = "./twice"
}
