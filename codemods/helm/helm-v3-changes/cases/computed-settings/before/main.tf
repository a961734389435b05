terraform {
  required_providers {
    helm = { source = "hashicorp/helm", version = "~> 2.17" }
  }
}

variable "hosts" {
  type = list(string)
}

variable "is_large" {
  type = bool
}

variable "settings" {
  default = { replicas = 3 }
}

resource "helm_release" "lists" {
  set_list {
    name  = "hosts"
    value = var.hosts
  }
}

resource "helm_release" "one_or_the_other" {
  dynamic "set" {
    for_each = var.is_large ? [1] : []
    content {
      name  = "replicas"
      value = 9
    }
  }

  dynamic "set" {
    for_each = var.is_large ? [] : [1]
    content {
      name  = "replicas"
      value = 1
    }
  }
}

resource "helm_release" "twice_by_default" {
  set {
    name  = "replicas"
    value = 1
  }

  dynamic "set" {
    for_each = var.settings
    content {
      name  = set.key
      value = set.value
    }
  }
}
