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
