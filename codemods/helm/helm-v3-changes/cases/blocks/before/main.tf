terraform {
  required_providers {
    helm = {
      source  = "hashicorp/helm"
      version = "~> 2.17"
    }
  }
}

provider "helm" {
  kubernetes {
    host = "https://cluster.example"

    exec {
      api_version = "client.authentication.k8s.io/v1"
      command     = "token"
    }
  }

  registry {
    url      = "oci://charts.example"
    username = "reader"
    password = "example"
  }
}

variable "extra" {
  type = map(string)
}

resource "helm_release" "mixed" {
  name  = "mixed"
  chart = "web"

  # Pinned for now.
  set {
    name  = "image.tag"
    value = "2.10"
    type  = "string"
  } # until the next release

  set {
    name  = "motd"
    value = <<-EOT
      Hello
    EOT
  }

  timeout = 600

  # From the caller.
  dynamic "set" {
    for_each = var.extra # may be empty
    content {
      name  = set.key
      value = set.value
    }
  }

  set {
    name  = "last"
    value = "wins"
  }

  dynamic "set_sensitive" {
    for_each = [for name, text in var.extra : { name = name, text = text }]
    iterator = secret
    content {
      name  = secret.value.name
      value = secret.value["text"]
    }
  }

  postrender {
    binary_path = "./patch"
  }
}

data "helm_template" "plain" {
  name  = "plain"
  chart = "web"

  set_string {
    name  = "port"
    value = "80"
  }
}

output "release" {
  value = {
    revision = helm_release.mixed.metadata[0].revision
    version  = helm_release.mixed.metadata.0.version
    first    = helm_release.mixed.metadata[0]
    all      = helm_release.mixed.metadata
  }
}
