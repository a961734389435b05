format = 1

provider_upgrade "helm" {
  at_least = "3.0"
}

provider "helm" {
  to_argument "kubernetes.exec" {}
  to_argument "kubernetes" {}
  to_argument "experiments" {}
  to_argument "registry" { list = true }
  rename "registry" { to = "registries" }
}

# Provider 2 left empty strings out of these lists.
resource "helm_release" {
  has = ["set_list.value"]
  change "set_list.value" {
    values = { "" = null }
    wrap   = compact(old)
    others = "wrap"
  }
}

data "helm_template" {
  has = ["set_list.value"]
  change "set_list.value" {
    values = { "" = null }
    wrap   = compact(old)
    others = "wrap"
  }
}

resource "helm_release" {
  to_argument "set" {
    list   = true
    unique = "name"
  }
  to_argument "set_list" {
    list   = true
    unique = "name"
  }
  to_argument "set_sensitive" {
    list   = true
    unique = "name"
  }
  to_argument "postrender" {}
}

# The provider's state upgrade leaves each release with an update to make. During that plan `id` and `metadata` are
# unknown, which replaces a resource that takes its name or namespace from them. The release's own arguments are known.
resource "helm_release" {
  provider_below = "3.0"
  message        = "this value is unknown in the first plan with provider 3, and an argument of the release has it too"
  references "id" { to = "name" }
  references "metadata.name" { instead = "name" }
  references "metadata.namespace" { instead = "namespace" }
  references "metadata.version" { instead = "version" }
}

resource "helm_release" {
  provider_below = "3.0"
  references "metadata" { now = "object" }
  references "postrender" { now = "object" }
}

resource "helm_release" {
  provider_below = "3.0"
  references "metadata" {
    report = "It is unknown in the first plan with provider 3, so what takes it is updated or replaced. Apply the release alone first, with `-target`."
  }
  warn {
    message = "the first apply with provider 3 updates the release, which gives it a new revision"
    help    = "Its values stay the same. The chart's upgrade hooks run."
  }
}

data "helm_template" {
  note = "Provider 2 never used `set_string`. To use its values, write them in `set`, with `type = \"string\"`."
  remove "set_string" {}
}

data "helm_template" {
  to_argument "set" {
    list   = true
    unique = "name"
  }
  to_argument "set_list" {
    list   = true
    unique = "name"
  }
  to_argument "set_sensitive" {
    list   = true
    unique = "name"
  }
  to_argument "postrender" {}
}
