terraform {
  required_providers {
    google = {
      source  = "hashicorp/google"
      version = "~> 3.80"
    }
  }
}

resource "google_project_service" "warehouse" {
  service = "bigquery.googleapis.com"
}
