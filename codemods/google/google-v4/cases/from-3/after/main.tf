terraform {
  required_providers {
    google = {
      source  = "hashicorp/google"
      version = "~> 4.0"
    }
  }
}

resource "google_storage_bucket" "logs" {
  name                        = "logs"
  uniform_bucket_level_access = true
  location                    = "US"
}
