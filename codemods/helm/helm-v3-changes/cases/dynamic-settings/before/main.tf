terraform {
  required_providers {
    helm = {
      source  = "hashicorp/helm"
      version = "~> 2.17"
    }
  }
}

variable "clusters" {
  type = list(object({ host = string, commands = list(string) }))
}

provider "helm" {
  dynamic "kubernetes" {
    for_each = var.clusters
    content {
      host = kubernetes.value.host

      dynamic "exec" {
        for_each = kubernetes.value.commands
        content {
          api_version = "client.authentication.k8s.io/v1"
          command     = exec.value
        }
      }
    }
  }
}

resource "helm_release" "each" {
  count = 2
  name  = "each"
  chart = "web"

  dynamic "set" {
    for_each = var.clusters
    content {
      name  = "hosts[${set.key}]"
      value = join(",", [for set in set.value.commands : set])
    }
  }
}

output "releases" {
  value = [helm_release.each[*].metadata, helm_release.each[*].metadata[0].name]
}
