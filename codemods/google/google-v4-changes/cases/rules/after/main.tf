terraform {
  required_providers {
    google = {
      source  = "hashicorp/google"
      version = "~> 4.0"
    }
  }
}

resource "google_storage_bucket" "logs" {
  name                        = "logs"
  uniform_bucket_level_access = true
  location                    = "US"
}

resource "google_compute_firewall" "web" {
  name          = "web"
  network       = "core"
  source_ranges = ["0.0.0.0/0"]

  allow {
    protocol = "tcp"
  }
}

resource "google_compute_firewall" "out" {
  name      = "out"
  network   = "core"
  direction = "EGRESS"

  allow {
    protocol = "tcp"
  }
}

data "google_project" "current" {}

resource "google_project_iam_member" "viewer" {
  role    = "roles/viewer"
  member  = "group:staff@example.com"
  project = data.google_project.current.project_id
}

resource "google_kms_key_ring" "main" {
  name     = "main"
  location = "europe"
}

resource "google_container_cluster" "apps" {
  name               = "apps"
  initial_node_count = 1

  # No password, so that only IAM lets anyone in.

  workload_identity_config {
    workload_pool = "shop.svc.id.goog"
  }

  node_config {
    workload_metadata_config {
      mode = "GKE_METADATA"
    }
  }

  lifecycle {
    ignore_changes = [enable_shielded_nodes]
  }
}

output "ring" {
  value = google_kms_key_ring.main.id
}

output "authority" {
  value = google_container_cluster.apps.master_auth[0].cluster_ca_certificate
}
