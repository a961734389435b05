terraform {
  required_version = ">= 1.11"

  required_providers {
    google = { source = "hashicorp/google", version = "~> 6.49" }
  }
}

resource "google_compute_backend_service" "web" {
  name = "web"
}

resource "google_project_service" "run" {
  service = "run.googleapis.com"
}
