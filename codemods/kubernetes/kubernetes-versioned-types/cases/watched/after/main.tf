provider "kubernetes" {
  config_path = "config"
}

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
