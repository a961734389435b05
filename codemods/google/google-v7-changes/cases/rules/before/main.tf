terraform {
  required_providers {
    google = {
      source  = "hashicorp/google"
      version = "~> 6.30"
    }
  }
}

resource "google_project_service" "run" {
  service = "run.googleapis.com"
}

resource "google_pubsub_topic" "uploads" {
  name = "uploads"
}

resource "google_storage_notification" "uploads" {
  bucket         = "uploads"
  payload_format = "JSON_API_V1"
  topic          = google_pubsub_topic.uploads.name
}

resource "google_bigtable_table_iam_member" "reader" {
  instance = "metrics"
  table    = "daily"
  role     = "roles/bigtable.reader"
  member   = "group:staff@example.com"
}

resource "google_compute_subnetwork" "apps" {
  name             = "apps"
  network          = "core"
  ip_cidr_range    = "10.0.0.0/20"
  enable_flow_logs = true
}

resource "google_notebooks_location" "home" {
  name = "home"
}
