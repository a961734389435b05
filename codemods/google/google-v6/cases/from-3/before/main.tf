terraform {
  required_providers {
    google = {
      source  = "hashicorp/google"
      version = "~> 3.80"
    }
  }
}

resource "google_project" "shop" {
  name        = "shop"
  project_id  = "shop-project"
  org_id      = "1"
  skip_delete = true
}
