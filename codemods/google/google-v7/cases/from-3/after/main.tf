terraform {
  required_providers {
    google = {
      source  = "hashicorp/google"
      version = "~> 7.0"
    }
  }
}

resource "google_project_service" "warehouse" {
  service            = "bigquery.googleapis.com"
  disable_on_destroy = true
}
