terraform {
  required_version = ">= 1.7"

  backend "local" {}

  required_providers {
    kubernetes = {
      source  = "hashicorp/kubernetes"
      version = "~> 2.38"
    }
  }
}

resource "kubernetes_namespace_v1" "team" {
  metadata {
    name = "team"
  }
}

removed {
  from = kubernetes_namespace.team

  lifecycle {
    destroy = false
  }
}

import {
  to = kubernetes_namespace_v1.team
  id = "team"
}

resource "kubernetes_secret_v1" "token" {
  count = 2

  metadata {
    name      = "token-${count.index}"
    namespace = kubernetes_namespace_v1.team.metadata[0].name
  }
}

removed {
  from = kubernetes_secret.token

  lifecycle {
    destroy = false
  }
}

import {
  for_each = range(2)
  to       = kubernetes_secret_v1.token[each.key]
  id       = "${kubernetes_namespace_v1.team.metadata[0].name}/token-${each.key}"
}

resource "kubernetes_service_v1" "web" {
  metadata {
    name = "web"
  }
}

removed {
  from = kubernetes_service.web

  lifecycle {
    destroy = false
  }
}

import {
  to = kubernetes_service_v1.web
  id = "default/web"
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

data "kubernetes_config_map_v1" "settings" {
  metadata {
    name = "settings"
  }
}
