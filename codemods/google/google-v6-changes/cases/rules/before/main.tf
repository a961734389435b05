terraform {
  required_providers {
    google = {
      source  = "hashicorp/google"
      version = "~> 5.30"
    }
  }
}

variable "engine" {
  type    = string
  default = "MYSQL_8_0"
}

variable "ranges" {
  type    = list(object({ range_name = string, ip_cidr_range = string }))
  default = []
}

resource "google_sql_database_instance" "ledger" {
  name             = "ledger"
  database_version = "POSTGRES_15"

  settings {
    tier = "db-custom-2-7680"

    ip_configuration {
      require_ssl = true
    }
  }
}

resource "google_sql_database_instance" "reports" {
  name             = "reports"
  database_version = "SQLSERVER_2019_STANDARD"

  settings {
    tier = "db-custom-2-7680"

    ip_configuration {
      require_ssl = true
    }
  }
}

resource "google_sql_database_instance" "any" {
  name             = "any"
  database_version = var.engine

  settings {
    tier = "db-custom-2-7680"

    ip_configuration {
      require_ssl = true
    }
  }
}

resource "google_project" "shop" {
  name        = "shop"
  project_id  = "shop-project"
  skip_delete = true
}

resource "google_folder" "teams" {
  display_name = "Teams"
  parent       = "organizations/1"
}

resource "google_compute_subnetwork" "apps" {
  name               = "apps"
  network            = "core"
  ip_cidr_range      = "10.0.0.0/20"
  secondary_ip_range = var.ranges
}

resource "google_compute_region_backend_service" "web" {
  name = "web"
  backend {
    group = "web"
  }

  iap {
    oauth2_client_id     = "client"
    oauth2_client_secret = "made-up"
  }
}
