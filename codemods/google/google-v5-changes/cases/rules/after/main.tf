terraform {
  required_providers {
    google = {
      source  = "hashicorp/google"
      version = "~> 5.0"
    }
  }
}

provider "google" {
  project = "shop"
}

variable "attested" {
  type    = bool
  default = true
}

resource "google_logging_project_sink" "audit" {
  name                   = "audit"
  destination            = "storage.googleapis.com/audit"
  unique_writer_identity = false
}

resource "google_secret_manager_secret" "token" {
  secret_id = "token"

  replication {
    # Any region will do.

    auto {}
  }
}

resource "google_container_cluster" "apps" {
  name               = "apps"
  initial_node_count = 1

  dynamic "binary_authorization" {
    for_each = var.attested ? [1] : []

    content {
      evaluation_mode = "PROJECT_SINGLETON_POLICY_ENFORCE"
    }
  }
}

resource "google_container_node_pool" "batch" {
  name    = "batch"
  cluster = google_container_cluster.apps.id

  management {
    auto_repair  = true
    auto_upgrade = false
  }

  node_config {
    taint {
      key    = "batch"
      value  = "only"
      effect = "NO_SCHEDULE"
    }
  }
}

resource "google_cloudiot_registry" "sensors" {
  name = "sensors"
}
