# Workloads get their `_v1` types. The cluster has no nodes, so nothing waits for them.

resource "kubernetes_service_account" "worker" {
  metadata {
    name = "worker"
  }
}

resource "kubernetes_service" "web" {
  metadata {
    name = "web"
  }

  spec {
    selector = { app = "web" }

    port {
      port = 80
    }
  }
}

resource "kubernetes_deployment" "web" {
  metadata {
    name = "web"
  }

  wait_for_rollout = false

  spec {
    selector {
      match_labels = { app = "web" }
    }

    template {
      metadata {
        labels = { app = "web" }
      }

      spec {
        container {
          name  = "main"
          image = "example.com/main:1"
        }
      }
    }
  }
}

resource "kubernetes_daemonset" "agent" {
  metadata {
    name = "agent"
  }

  wait_for_rollout = false

  spec {
    selector {
      match_labels = { app = "agent" }
    }

    template {
      metadata {
        labels = { app = "agent" }
      }

      spec {
        container {
          name  = "main"
          image = "example.com/main:1"
        }
      }
    }
  }
}

resource "kubernetes_stateful_set" "store" {
  metadata {
    name = "store"
  }

  wait_for_rollout = false

  spec {
    service_name = "store"

    selector {
      match_labels = { app = "store" }
    }

    template {
      metadata {
        labels = { app = "store" }
      }

      spec {
        container {
          name  = "main"
          image = "example.com/main:1"
        }
      }
    }

    volume_claim_template {
      metadata {
        name = "data"
      }

      spec {
        access_modes = ["ReadWriteOnce"]

        resources {
          requests = { storage = "1Gi" }
        }
      }
    }
  }
}

resource "kubernetes_replication_controller" "old" {
  metadata {
    name = "old"
  }

  spec {
    replicas = 0
    selector = { app = "old" }

    template {
      metadata {
        labels = { app = "old" }
      }

      spec {
        container {
          name  = "main"
          image = "example.com/main:1"
        }
      }
    }
  }
}

resource "kubernetes_job" "migrate" {
  metadata {
    name = "migrate"
  }

  wait_for_completion = false

  spec {
    template {
      metadata {
        labels = { app = "migrate" }
      }

      spec {
        restart_policy = "Never"

        container {
          name  = "main"
          image = "example.com/main:1"
        }
      }
    }
  }
}

resource "kubernetes_pod" "shell" {
  metadata {
    name = "shell"
  }

  target_state = ["Pending"]

  spec {
    service_account_name = kubernetes_service_account.worker.metadata[0].name

    container {
      name  = "main"
      image = "example.com/main:1"
    }
  }
}
