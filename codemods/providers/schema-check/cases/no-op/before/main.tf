terraform {
  required_providers {
    google      = { source = "hashicorp/google", version = "~> 7.0" }
    google-beta = { source = "hashicorp/google-beta", version = "~> 7.0" }
  }
}

resource "google_compute_network" "main" {
  provider     = google-beta
  name         = "main"
  only_in_beta = true
}

resource "acme_box" "unknown" {
  size = 1
}

resource "google_runtimeconfig_config" "moved_to_beta" {
  provider = google-beta
  name     = "main"
}

resource "google_container_node_pool" "sandboxed" {
  provider = google-beta
  cluster  = "main"

  node_config {
    sandbox_config {
      sandbox_type = "gvisor"
    }
  }
}
