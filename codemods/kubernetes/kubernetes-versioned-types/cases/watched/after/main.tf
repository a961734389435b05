provider "kubernetes" {
  config_path = "config"
}

# tfmod-todo(kubernetes-versioned-types): `kubernetes_namespace.team` is now `kubernetes_namespace_v1.team`
#   Also, an update after the import would set off `replace_triggered_by` at main.tf:13. Leave that entry out for
#   one apply. Then delete this comment.
resource "kubernetes_namespace_v1" "team" {
  metadata {
    name = "team"
  }
}

removed {
  from = kubernetes_namespace.team

  lifecycle {
    destroy = false
  }
}

import {
  to = kubernetes_namespace_v1.team
  id = "team"
}

resource "terraform_data" "restart" {
  lifecycle {
    replace_triggered_by = [kubernetes_namespace_v1.team]
  }
}
