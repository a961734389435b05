terraform {
  backend "local" {}

  required_providers {
    kubernetes = {
      source  = "hashicorp/kubernetes"
      version = "~> 2.38"
    }
  }
}

resource "kubernetes_namespace" "team" {
  metadata {
    name = "team"
  }
}

resource "kubernetes_secret" "token" {
  count = 2

  metadata {
    name      = "token-${count.index}"
    namespace = kubernetes_namespace.team.metadata[0].name
  }
}

resource "kubernetes_service" "web" {
  metadata {
    name = "web"
  }
}

resource "kubernetes_job" "once" {
  metadata {
    generate_name = "once-"
  }
}

resource "kubernetes_ingress" "web" {
  metadata {
    name = "web"
  }
}

data "kubernetes_config_map" "settings" {
  metadata {
    name = "settings"
  }
}
