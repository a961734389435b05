terraform {
  required_providers {
    google = {
      source  = "hashicorp/google"
      version = "~> 4.20"
    }
  }
}

resource "google_storage_bucket" "logs" {
  name     = "logs"
  location = "EU"
}

resource "google_compute_firewall" "out" {
  name      = "out"
  network   = "core"
  direction = "EGRESS"

  allow {
    protocol = "tcp"
  }
}
