terraform {
  required_providers {
    google = {
      source  = "hashicorp/google"
      version = "~> 6.0"
    }
  }
}

resource "google_alloydb_cluster" "main" {
  cluster_id = "main"
  location   = "europe-west1"

  network_config {
    network = "projects/shop/global/networks/core"
  }
}

resource "google_container_node_pool" "gpu" {
  name    = "gpu"
  cluster = "apps"

  node_config {
    guest_accelerator {
      type               = "nvidia-l4"
      count              = 1
      gpu_partition_size = null

      gpu_driver_installation_config {
        gpu_driver_version = "LATEST"
      }
    }
  }
}

resource "google_vpc_access_connector" "run" {
  name          = "run"
  network       = "core"
  ip_cidr_range = "10.8.0.0/28"
  min_instances = 2
}

# tfmod-todo(google-v6-changes): an `age` of 0 is no longer sent
#   Set `send_age_if_zero = true` to keep the condition. Then delete this comment.
resource "google_storage_bucket" "scratch" {
  name     = "scratch"
  location = "EU"

  lifecycle_rule {
    action {
      type = "Delete"
    }

    condition {
      age = 0
    }
  }
}

output "network" {
  value = google_alloydb_cluster.main.network_config[0].network
}
