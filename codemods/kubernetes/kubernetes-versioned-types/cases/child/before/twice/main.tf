resource "kubernetes_namespace" "twice" {
  metadata {
    name = "twice"
  }
}
