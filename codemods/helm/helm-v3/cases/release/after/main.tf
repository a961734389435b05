terraform {
  required_providers {
    helm = {
      source  = "hashicorp/helm"
      version = "~> 3.0"
    }
  }
}

resource "helm_release" "web" {
  name  = "web"
  chart = "web"

  set = [{
    name  = "replicas"
    value = 2
  }]
}

module "ingress" {
  source  = "example/ingress/helm"
  version = "1.2.0"
}
