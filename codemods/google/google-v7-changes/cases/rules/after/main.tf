terraform {
  required_providers {
    google = {
      source  = "hashicorp/google"
      version = "~> 7.0"
    }
  }
}

resource "google_project_service" "run" {
  service            = "run.googleapis.com"
  disable_on_destroy = true
}

resource "google_pubsub_topic" "uploads" {
  name = "uploads"
}

resource "google_storage_notification" "uploads" {
  bucket         = "uploads"
  payload_format = "JSON_API_V1"
  topic          = google_pubsub_topic.uploads.id
}

resource "google_bigtable_table_iam_member" "reader" {
  instance_name = "metrics"
  table         = "daily"
  role          = "roles/bigtable.reader"
  member        = "group:staff@example.com"
}

resource "google_compute_subnetwork" "apps" {
  name          = "apps"
  network       = "core"
  ip_cidr_range = "10.0.0.0/20"

  log_config {
    aggregation_interval = "INTERVAL_5_SEC"
  }
}

resource "google_notebooks_location" "home" {
  name = "home"
}
