terraform {
  required_providers {
    google = {
      source  = "hashicorp/google"
      version = "~> 7.1"
    }
  }
}

resource "google_project_service" "run" {
  service = "run.googleapis.com"
}
