terraform {
  required_providers {
    helm = {
      source  = "hashicorp/helm"
      version = "~> 3.1"
    }
  }
}

resource "helm_release" "web" {
  name  = "web"
  chart = "web"
  set   = [{ name = "replicas", value = "2" }]
}

output "release" {
  value = helm_release.web.metadata
}
