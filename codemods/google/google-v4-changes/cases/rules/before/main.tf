terraform {
  required_providers {
    google = {
      source  = "hashicorp/google"
      version = "~> 3.80"
    }
  }
}

resource "google_storage_bucket" "logs" {
  name               = "logs"
  bucket_policy_only = true
}

resource "google_compute_firewall" "web" {
  name    = "web"
  network = "core"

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

resource "google_project_iam_member" "viewer" {
  role   = "roles/viewer"
  member = "group:staff@example.com"
}

resource "google_kms_key_ring" "main" {
  name     = "main"
  location = "europe"
}

resource "google_container_cluster" "apps" {
  name               = "apps"
  initial_node_count = 1

  # No password, so that only IAM lets anyone in.
  master_auth {
    username = ""
    password = ""
  }

  workload_identity_config {
    identity_namespace = "shop.svc.id.goog"
  }

  node_config {
    workload_metadata_config {
      node_metadata = "GKE_METADATA_SERVER"
    }
  }
}

output "ring" {
  value = google_kms_key_ring.main.self_link
}

output "authority" {
  value = google_container_cluster.apps.master_auth[0].cluster_ca_certificate
}
