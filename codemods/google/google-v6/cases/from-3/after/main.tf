terraform {
  required_providers {
    google = {
      source  = "hashicorp/google"
      version = "~> 6.0"
    }
  }
}

resource "google_project" "shop" {
  name            = "shop"
  project_id      = "shop-project"
  org_id          = "1"
  deletion_policy = "ABANDON"
}
