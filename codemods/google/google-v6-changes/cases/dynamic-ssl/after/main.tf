variable "mode" {
  default = null
}

resource "google_sql_database_instance" "dynamic" {
  database_version = var.engine

  settings {
    dynamic "ip_configuration" {
      for_each = var.networks
      content {
        ssl_mode = (
          !coalesce(ip_configuration.value.require_ssl, false) ? "ALLOW_UNENCRYPTED_AND_ENCRYPTED" :
          substr(var.engine, 0, 9) == "SQLSERVER" ? "ENCRYPTED_ONLY" : "TRUSTED_CLIENT_CERTIFICATE_REQUIRED"
        )
      }
    }
  }
}

resource "google_sql_database_instance" "either" {
  database_version = var.engine

  settings {
    ip_configuration {
      ssl_mode = coalesce(var.mode, substr(var.engine, 0, 9) == "SQLSERVER" ? "ENCRYPTED_ONLY" : "TRUSTED_CLIENT_CERTIFICATE_REQUIRED")
    }
  }
}
