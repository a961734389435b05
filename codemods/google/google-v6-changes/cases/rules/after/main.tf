terraform {
  required_providers {
    google = {
      source  = "hashicorp/google"
      version = "~> 6.0"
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
      ssl_mode = "TRUSTED_CLIENT_CERTIFICATE_REQUIRED"
    }
  }
}

resource "google_sql_database_instance" "reports" {
  name             = "reports"
  database_version = "SQLSERVER_2019_STANDARD"

  settings {
    tier = "db-custom-2-7680"

    ip_configuration {
      ssl_mode = "ENCRYPTED_ONLY"
    }
  }
}

resource "google_sql_database_instance" "any" {
  name             = "any"
  database_version = var.engine

  settings {
    tier = "db-custom-2-7680"

    ip_configuration {
      ssl_mode = substr(var.engine, 0, 9) == "SQLSERVER" ? "ENCRYPTED_ONLY" : "TRUSTED_CLIENT_CERTIFICATE_REQUIRED"
    }
  }
}

resource "google_project" "shop" {
  name            = "shop"
  project_id      = "shop-project"
  deletion_policy = "ABANDON"
}

resource "google_folder" "teams" {
  display_name = "Teams"
  parent       = "organizations/1"
}

resource "google_compute_subnetwork" "apps" {
  name          = "apps"
  network       = "core"
  ip_cidr_range = "10.0.0.0/20"

  dynamic "secondary_ip_range" {
    for_each = var.ranges

    content {
      ip_cidr_range           = lookup(secondary_ip_range.value, "ip_cidr_range", null)
      range_name              = secondary_ip_range.value.range_name
      reserved_internal_range = lookup(secondary_ip_range.value, "reserved_internal_range", null)
    }
  }
}

resource "google_compute_region_backend_service" "web" {
  name                            = "web"
  connection_draining_timeout_sec = 0
  backend {
    group          = "web"
    balancing_mode = "CONNECTION"
  }

  iap {
    oauth2_client_id     = "client"
    oauth2_client_secret = "made-up"
    enabled              = true
  }
}
