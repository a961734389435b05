format = 1

provider_upgrade "google" {
  at_least = "8.0"
}

# Defaults

resource "google_compute_backend_service|google_compute_global_forwarding_rule" {
  provider_below = "8.0"
  default "load_balancing_scheme" { value = "EXTERNAL" }
}

# Write-only secrets

# The provider turns a stored version of 0 into "", and replaces a secret whose version differs from that.
resource "google_secret_manager_secret_version" {
  provider_below = "8.0"
  has            = ["secret_data_wo"]
  lacks          = ["secret_data"]
  message        = "a `secret_data_wo_version` of 0 is now the empty string"
  change "secret_data_wo_version" {
    values = { "0" = "" }
    wrap   = tostring(coalesce(old, 0)) == "0" ? "" : old
  }
}

resource "google_secret_manager_secret_version" {
  provider_below = "8.0"
  has            = ["secret_data_wo"]
  lacks          = ["secret_data", "secret_data_wo_version"]
  message        = "`secret_data_wo` now needs `secret_data_wo_version`, and any but the empty one would replace the secret"
  add "secret_data_wo_version" { value = "" }
}

resource "google_secret_manager_secret_version" {
  provider_below = "8.0"
  lacks          = ["secret_data_wo"]
  report "secret_data_wo_version" {
    message     = "`secret_data_wo_version` is now refused without `secret_data_wo`"
    help        = "Delete it. Unless it was 0, add it to `ignore_changes` too, or the secret is replaced."
    may_replace = true
  }
}

resource "google_secret_manager_secret_version" {
  provider_below = "8.0"
  message        = "`secret_data_wo_version` is now a string"
  references "secret_data_wo_version" { wrap = tonumber(coalesce(old, "0")) }
}

resource "google_bigquery_data_transfer_config" {
  provider_below = "8.0"
  message        = "`secret_access_key_wo` now needs a version, and one of 0 is now the empty string"
  nested "sensitive_params" {
    lacks = ["secret_access_key"]
    change "secret_access_key_wo_version" {
      values = { "0" = "" }
      wrap   = tostring(coalesce(old, 0)) == "0" ? "" : old
    }
  }
  nested "sensitive_params" {
    has   = ["secret_access_key_wo"]
    lacks = ["secret_access_key", "secret_access_key_wo_version"]
    add "secret_access_key_wo_version" { value = "" }
  }
}

# Instances

# Provider 7 ignored a count of 0 on an instance that has accelerators.
resource "google_compute_instance" {
  provider_below = "8.0"
  report "guest_accelerator.count" {
    values      = ["0"]
    message     = "a `count` of 0 now detaches the accelerators that an instance has, which replaces it"
    help        = "If the instance has any, write their number. If it has none, nothing changes."
    may_replace = true
  }
}

# Lists that became sets

resource "google_cloud_security_compliance_framework" {
  provider_below = "8.0"
  references "cloud_control_details" { now = "set" }
  references "supported_enforcement_modes" { now = "set" }
}

resource "google_compute_service_attachment" {
  provider_below = "8.0"
  references "consumer_reject_lists" { now = "set" }
  references "nat_subnets" { now = "set" }
}

data "google_compute_service_attachment" {
  provider_below = "8.0"
  references "consumer_reject_lists" { now = "set" }
  references "nat_subnets" { now = "set" }
}

resource "google_container_cluster" {
  provider_below = "8.0"
  references "logging_config.enable_components" { now = "set" }
  references "monitoring_config.enable_components" { now = "set" }
}

data "google_container_cluster" {
  provider_below = "8.0"
  references "logging_config.enable_components" { now = "set" }
  references "monitoring_config.enable_components" { now = "set" }
}

# Arguments and attributes that are gone

provider "google" {
  remove "ml_engine_custom_endpoint" {}
  remove "notebooks_custom_endpoint" {}
}

data "google_backup_dr_backup_plan_associations|google_backup_dr_data_source_references" {
  report "resource_type" {
    message = "`resource_type` is gone, so the result holds every type"
    help    = "Delete it, and filter the result with a `for` expression."
  }
}

# Cloud Run never used these for a worker pool.
resource "google_cloud_run_v2_worker_pool" {
  remove "custom_audiences" {}
  remove "template.containers.liveness_probe.http_get.http_headers.port" {}
  remove "template.containers.startup_probe.http_get.http_headers.port" {}
}

resource "google_compute_interconnect_attachment_group" {
  references "logical_structure.regions.metros.facilities.zones.attachment" { to = "attachments" }
}

resource "google_compute_reservation" {
  references "reservation_block_count" { to = "resource_status[0].reservation_block_count" }
}

data "google_compute_reservation" {
  references "reservation_block_count" { to = "resource_status[0].reservation_block_count" }
}

resource "google_data_loss_prevention_job_trigger" {
  report "inspect_job.actions.publish_findings_to_cloud_data_catalog" {
    message = "`publish_findings_to_cloud_data_catalog` is gone"
    help    = "Delete the action, or send the findings to Dataplex with `publish_findings_to_dataplex_catalog`."
  }
}

resource "google_integrations_client" {
  remove "run_as_service_account" {}
}

# Only google-beta had it.
resource "google_netapp_storage_pool" {
  report "scale_tier" {
    message     = "`scale_tier` is gone"
    help        = "Set `scale_type` to the type that the pool has, and check that the plan keeps the pool."
    may_replace = true
  }
}

resource "google_monitoring_uptime_check_config" {
  nested "http_check.auth_info" {
    lacks = ["password", "password_wo"]
    report {
      message = "`auth_info` now needs `password` or `password_wo`"
      help    = "Set one of them."
    }
  }
}

# Types that are gone

resource "google_notebooks_environment|google_notebooks_instance|google_notebooks_instance_iam_*|google_notebooks_runtime|google_notebooks_runtime_iam_*" {
  report {
    message = "provider 8 has no `google_notebooks_instance`, nor the runtimes, environments and IAM types that went with it"
    help    = "Move the work to a `google_workbench_instance`. Then run `terraform state rm` on this resource, and delete the block."
  }
}

resource "google_iap_brand|google_iap_client" {
  report {
    message = "provider 8 has no `google_iap_brand` or `google_iap_client`, as Google has shut their API down"
    help    = "Run `terraform state rm` on it, delete the block, and manage the client in the Cloud console."
  }
}

resource "google_beyondcorp_app_connection|google_beyondcorp_app_connector|google_beyondcorp_app_gateway" {
  report {
    message = "provider 8 has no `google_beyondcorp_app_*` types"
    help    = "Move to a `google_beyondcorp_security_gateway` and its applications. Then run `terraform state rm` on this resource, and delete the block."
  }
}

resource "google_ml_engine_model" {
  report {
    message = "provider 8 has no `google_ml_engine_model`"
    help    = "Serve the model from a `google_vertex_ai_endpoint`. Then run `terraform state rm` on this resource, and delete the block."
  }
}

resource "google_vertex_ai_schedule" {
  report {
    message = "provider 8 has no `google_vertex_ai_schedule`"
    help    = "Rewrite it as a `google_colab_schedule`. Run `terraform state rm` on the old address, and import the schedule."
  }
}
