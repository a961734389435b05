terraform {
  required_providers {
    google = {
      source  = "hashicorp/google"
      version = "~> 5.30"
    }
  }
}

resource "google_alloydb_cluster" "main" {
  cluster_id = "main"
  location   = "europe-west1"
  network    = "projects/shop/global/networks/core"
}

resource "google_container_node_pool" "gpu" {
  name    = "gpu"
  cluster = "apps"

  node_config {
    guest_accelerator = [{
      type                           = "nvidia-l4"
      count                          = 1
      gpu_partition_size             = null
      gpu_sharing_config             = []
      gpu_driver_installation_config = [{ gpu_driver_version = "LATEST" }]
    }]
  }
}

resource "google_vpc_access_connector" "run" {
  name           = "run"
  network        = "core"
  ip_cidr_range  = "10.8.0.0/28"
  min_instances  = 2
  min_throughput = 200
}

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
  value = google_alloydb_cluster.main.network
}
