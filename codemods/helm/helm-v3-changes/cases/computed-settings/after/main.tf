terraform {
  required_providers {
    helm = { source = "hashicorp/helm", version = "~> 3.0" }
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
  set_list = [{
    name  = "hosts"
    value = compact(var.hosts)
  }]
}

resource "helm_release" "one_or_the_other" {
  set = concat(
    [for set in(var.is_large ? [1] : []) : {
      name  = "replicas"
      value = 9
    }],
    [for set in(var.is_large ? [] : [1]) : {
      name  = "replicas"
      value = 1
    }],
  )
}

# tfmod-todo(helm-v3-changes): `set` is now an argument
#   `set` can have `replicas` twice, and the last one now wins, where the old provider took any. Keep one. Then
#   delete this comment.
resource "helm_release" "twice_by_default" {
  set = concat(
    [
      {
        name  = "replicas"
        value = 1
      },
    ],
    [for set_key, set in var.settings : {
      name  = set_key
      value = set
    }],
  )
}
