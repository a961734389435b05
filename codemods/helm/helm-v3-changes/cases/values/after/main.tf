resource "helm_release" "twice" {
  set = concat(
    [
      {
        name  = "replicas"
        value = 2
      },
    ],
    [for set_key, set in { replicas = 5 } : {
      name                          = set_key
      value                         = set
    }],
  )
}

resource "helm_release" "empty_string" {
  set_list = [{
    name  = "hosts"
    value = ["a"]
  }]
}

output "looked_up" {
  value = lookup(helm_release.twice, "metadata")[0].name
}
