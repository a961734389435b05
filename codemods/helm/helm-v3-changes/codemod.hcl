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

resource "helm_release" {
  # Provider 2 left empty strings out of these lists.
  nested "set_list" {
    change "value" { replace = { "" = null } }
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

resource "helm_release" {
  provider_below = "3.0"
  references "metadata" { now = "object" }
  references "postrender" { now = "object" }
}

data "helm_template" {
  nested "set_string" {
    add "type" { value = "string" }
  }
  rename "set_string" { to = "set" }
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
