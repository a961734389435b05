# tfmod-todo(helm-v3-changes): `set` is now an argument
#   `set` can have `replicas` twice, and the last one now wins, where the old provider took any. Keep one. Then
#   delete this comment.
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

# tfmod-todo(helm-v3-changes, may replace): `lookup(helm_release.twice, "metadata")[0].name` in main.tf may read the old `name`
#   If it does, change it by hand. Then delete this comment.
# tfmod-todo(helm-v3-changes, may replace): `lookup(helm_release.twice, "metadata")` in main.tf may read the old `metadata`
#   If it does, change it by hand. Then delete this comment.
output "looked_up" {
  value = lookup(helm_release.twice, "metadata")[0].name
}
