# Objects that run nothing get their `_v1` types.

resource "kubernetes_namespace" "team" {
  metadata {
    name = "team"
  }
}

resource "kubernetes_cluster_role" "reader" {
  metadata {
    name = "reader"
  }

  rule {
    api_groups = [""]
    resources  = ["pods"]
    verbs      = ["get"]
  }
}

resource "kubernetes_cluster_role_binding" "readers" {
  metadata {
    name = "readers"
  }

  role_ref {
    api_group = "rbac.authorization.k8s.io"
    kind      = "ClusterRole"
    name      = kubernetes_cluster_role.reader.metadata[0].name
  }

  subject {
    api_group = "rbac.authorization.k8s.io"
    kind      = "Group"
    name      = "readers"
  }
}

resource "kubernetes_role" "reader" {
  metadata {
    name      = "reader"
    namespace = kubernetes_namespace.team.id
  }

  rule {
    api_groups = [""]
    resources  = ["pods"]
    verbs      = ["get"]
  }
}

resource "kubernetes_role_binding" "readers" {
  metadata {
    name      = "readers"
    namespace = kubernetes_namespace.team.id
  }

  role_ref {
    api_group = "rbac.authorization.k8s.io"
    kind      = "Role"
    name      = kubernetes_role.reader.metadata[0].name
  }

  subject {
    api_group = "rbac.authorization.k8s.io"
    kind      = "Group"
    name      = "readers"
  }
}

resource "kubernetes_config_map" "settings" {
  metadata {
    name      = "settings"
    namespace = kubernetes_namespace.team.id
  }

  data        = { colour = "blue" }
  binary_data = { icon = base64encode("icon") }
  immutable   = true
}

resource "kubernetes_secret" "token" {
  metadata {
    name      = "token"
    namespace = kubernetes_namespace.team.id
  }

  data      = { token = "only-for-the-mock" }
  immutable = true
}

resource "kubernetes_service_account" "robot" {
  metadata {
    name      = "robot"
    namespace = kubernetes_namespace.team.id
  }
}

resource "kubernetes_endpoints" "database" {
  metadata {
    name      = "database"
    namespace = kubernetes_namespace.team.id
  }

  subset {
    address {
      ip = "10.1.0.4"
    }

    port {
      port = 5432
    }
  }
}

resource "kubernetes_limit_range" "limits" {
  metadata {
    name      = "limits"
    namespace = kubernetes_namespace.team.id
  }

  spec {
    limit {
      type    = "Container"
      default = { cpu = "50m" }
    }
  }
}

resource "kubernetes_resource_quota" "quota" {
  metadata {
    name      = "quota"
    namespace = kubernetes_namespace.team.id
  }
}

resource "kubernetes_network_policy" "closed" {
  metadata {
    name      = "closed"
    namespace = kubernetes_namespace.team.id
  }

  spec {
    policy_types = ["Ingress"]

    pod_selector {}
  }
}

resource "kubernetes_ingress_class" "public" {
  metadata {
    name = "public"
  }

  spec {
    controller = "example.com/ingress"
  }
}

resource "kubernetes_priority_class" "urgent" {
  metadata {
    name = "urgent"
  }

  value = 100
}

resource "kubernetes_storage_class" "fast" {
  metadata {
    name = "fast"
  }

  storage_provisioner = "example.com/disk"
  parameters          = { type = "ssd" }
}

resource "kubernetes_persistent_volume_claim" "data" {
  metadata {
    name      = "data"
    namespace = kubernetes_namespace.team.id
  }

  wait_until_bound = false

  spec {
    access_modes = ["ReadWriteOnce"]

    resources {
      requests = { storage = "1Gi" }
    }
  }
}

resource "kubernetes_api_service" "metrics" {
  metadata {
    name = "v1.metrics.example.com"
  }

  spec {
    group                  = "metrics.example.com"
    version                = "v1"
    group_priority_minimum = 1
    version_priority       = 1
  }
}
