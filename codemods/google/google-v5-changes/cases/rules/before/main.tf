terraform {
  required_providers {
    google = {
      source  = "hashicorp/google"
      version = "~> 4.60"
    }
  }
}

provider "google" {
  project = "shop"
  zone    = ""
}

variable "attested" {
  type    = bool
  default = true
}

resource "google_logging_project_sink" "audit" {
  name        = "audit"
  destination = "storage.googleapis.com/audit"
}

resource "google_secret_manager_secret" "token" {
  secret_id = "token"

  replication {
    automatic = true # Any region will do.
  }
}

resource "google_container_cluster" "apps" {
  name                        = "apps"
  initial_node_count          = 1
  enable_binary_authorization = var.attested
}

resource "google_container_node_pool" "batch" {
  name    = "batch"
  cluster = google_container_cluster.apps.id

  management {
    auto_repair = true
  }

  node_config {
    taint = [{ key = "batch", value = "only", effect = "NO_SCHEDULE" }]
  }
}

resource "google_cloudiot_registry" "sensors" {
  name = "sensors"
}
