variable "mode" {
  default = null
}

resource "google_sql_database_instance" "dynamic" {
  database_version = var.engine

  settings {
    dynamic "ip_configuration" {
      for_each = var.networks
      content {
        require_ssl = ip_configuration.value.require_ssl
      }
    }
  }
}

resource "google_sql_database_instance" "either" {
  database_version = var.engine

  settings {
    ip_configuration {
      require_ssl = true
      ssl_mode    = var.mode
    }
  }
}
