provider "kubernetes" {
  config_path = "config"
}

resource "kubernetes_namespace" "team" {
  metadata {
    name = "team"
  }
}

resource "terraform_data" "restart" {
  lifecycle {
    replace_triggered_by = [kubernetes_namespace.team]
  }
}
