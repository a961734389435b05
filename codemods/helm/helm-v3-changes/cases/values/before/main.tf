resource "helm_release" "twice" {
  set {
    name  = "replicas"
    value = 2
  }

  dynamic "set" {
    for_each = { replicas = 5 }
    content {
      name  = set.key
      value = set.value
    }
  }
}

resource "helm_release" "empty_string" {
  set_list {
    name  = "hosts"
    value = ["a", ""]
  }
}

output "looked_up" {
  value = lookup(helm_release.twice, "metadata")[0].name
}
