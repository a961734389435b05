terraform {
  required_version = ">= 0.15"

  required_providers {
    helm = {
      source  = "hashicorp/helm"
      version = "~> 3.0"
    }
  }
}

variable "clusters" {
  type = list(object({ host = string, commands = list(string) }))
}

provider "helm" {
  kubernetes = one([for kubernetes in var.clusters : {
    host = kubernetes.host

    exec = one([for exec in kubernetes.commands : {
      api_version = "client.authentication.k8s.io/v1"
      command     = exec
    }])
  }])
}

resource "helm_release" "each" {
  count = 2
  name  = "each"
  chart = "web"

  set = [for set_key, set in var.clusters : {
    name  = "hosts[${set_key}]"
    value = join(",", [for set in set.commands : set])
  }]
}

# tfmod-todo(helm-v3-changes, may replace): `helm_release.each[*].metadata[*]` reads the attribute `metadata`, which has changed
#   It is unknown in the first plan with provider 3, so what takes it is updated or replaced. Apply the release
#   alone first, with `-target`. Then delete this comment.
output "releases" {
  value = [helm_release.each[*].metadata[*], helm_release.each[*].name]
}
