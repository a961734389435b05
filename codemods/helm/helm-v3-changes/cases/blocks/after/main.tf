terraform {
  required_providers {
    helm = {
      source  = "hashicorp/helm"
      version = "~> 3.0"
    }
  }
}

provider "helm" {
  kubernetes = {
    host = "https://cluster.example"

    exec = {
      api_version = "client.authentication.k8s.io/v1"
      command     = "token"
    }
  }

  registries = [{
    url      = "oci://charts.example"
    username = "reader"
    password = "example"
  }]
}

variable "extra" {
  type = map(string)
}

resource "helm_release" "mixed" {
  name  = "mixed"
  chart = "web"

  set = concat(
    [
      # Pinned for now.
      # until the next release
      {
        name  = "image.tag"
        value = "2.10"
        type  = "string"
      },
      {
        name  = "motd"
        value = <<-EOT
      Hello
    EOT
      },
    ],
    # From the caller.
    # may be empty
    [for set_key, set in var.extra : {
      name  = set_key
      value = set
    }],
    [
      {
        name  = "last"
        value = "wins"
      },
    ],
  )

  timeout = 600

  set_sensitive = [for secret in [for name, text in var.extra : { name = name, text = text }] : {
    name  = secret.name
    value = secret["text"]
  }]

  postrender = {
    binary_path = "./patch"
  }
}

data "helm_template" "plain" {
  name  = "plain"
  chart = "web"
}

# tfmod-todo(helm-v3-changes, may replace): `helm_release.mixed.metadata[*]` reads the attribute `metadata`, which has changed
#   It is unknown in the first plan with provider 3, so what takes it is updated or replaced. Apply the release
#   alone first, with `-target`. Then delete this comment.
# tfmod-todo(helm-v3-changes, may replace): `helm_release.mixed.metadata.revision` reads the attribute `metadata`, which has changed
#   It is unknown in the first plan with provider 3, so what takes it is updated or replaced. Apply the release
#   alone first, with `-target`. Then delete this comment.
output "release" {
  value = {
    revision = helm_release.mixed.metadata.revision
    version  = helm_release.mixed.version
    first    = one(helm_release.mixed.metadata[*])
    all      = helm_release.mixed.metadata[*]
  }
}
