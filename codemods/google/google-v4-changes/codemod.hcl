format = 1

provider_upgrade "google" {
  at_least = "4.0"
}

# Arguments and attributes

resource "google_compute_instance|google_compute_instance_template|google_compute_instance_from_template" {
  change "service_account.scopes" { replace = { trace-append = "trace", trace-ro = "https://www.googleapis.com/auth/trace.readonly" } }
}

resource "google_compute_instance_group_manager|google_compute_region_instance_group_manager" {
  lacks = ["provider"]
  report "update_policy.min_ready_sec" {
    message = "only google-beta still has `min_ready_sec`"
    help    = "Set `provider = google-beta`."
  }
}

resource "google_compute_instance_template" {
  lacks = ["provider"]
  report "enable_display" {
    message = "only google-beta still has `enable_display`"
    help    = "Set `provider = google-beta`."
  }
}

resource "google_compute_snapshot" {
  references "source_disk_link" { report = "Build it from `project`, `zone` and `source_disk`, as `projects/…/zones/…/disks/…`." }
}

resource "google_container_cluster" {
  state = { "workload_identity_config.workload_pool" = "refreshed" }
  rename "workload_identity_config.identity_namespace" { to = "workload_pool" }
}

resource "google_container_cluster" {
  references "instance_group_urls" { report = "Read `managed_instance_group_urls` of each `node_pool`." }
}

data "google_container_cluster" {
  references "instance_group_urls" { report = "Read `managed_instance_group_urls` of each `node_pool`." }
}

data "google_container_cluster" {
  references "workload_identity_config.identity_namespace" { to = "workload_pool" }
}

resource "google_container_cluster" {
  note = "GKE has had no basic authentication since 1.19."
  remove "master_auth.username" {}
  remove "master_auth.password" {}
}

# The block now needs `client_certificate_config`, and a wrong value there would replace the cluster.
resource "google_container_cluster" {
  lacks = ["master_auth.client_certificate_config", "master_auth.username", "master_auth.password"]
  remove "master_auth" {}
}

resource "google_container_cluster" {
  lacks = ["provider"]
  report "pod_security_policy_config" {
    message = "only google-beta still has `pod_security_policy_config`"
    help    = "Delete it, as GKE 1.25 has no such policies, or set `provider = google-beta`."
  }
}

resource "google_container_cluster|google_container_node_pool" {
  note = "`mode` has no value for metadata concealment, so `SECURE` becomes `GCE_METADATA`."
  state = {
    "node_config.workload_metadata_config.mode"           = "refreshed"
    "node_pool.node_config.workload_metadata_config.mode" = "refreshed"
  }
  rename "node_config.workload_metadata_config.node_metadata" {
    to     = "mode"
    values = { GKE_METADATA_SERVER = "GKE_METADATA", EXPOSE = "GCE_METADATA", SECURE = "GCE_METADATA", UNSPECIFIED = "MODE_UNSPECIFIED" }
    wrap   = lookup({ GKE_METADATA_SERVER = "GKE_METADATA", UNSPECIFIED = "MODE_UNSPECIFIED" }, old, "GCE_METADATA")
  }
  rename "node_pool.node_config.workload_metadata_config.node_metadata" {
    to     = "mode"
    values = { GKE_METADATA_SERVER = "GKE_METADATA", EXPOSE = "GCE_METADATA", SECURE = "GCE_METADATA", UNSPECIFIED = "MODE_UNSPECIFIED" }
    wrap   = lookup({ GKE_METADATA_SERVER = "GKE_METADATA", UNSPECIFIED = "MODE_UNSPECIFIED" }, old, "GCE_METADATA")
  }
}

resource "google_data_loss_prevention_deidentify_template" {
  state = {
    "deidentify_config.info_type_transformations.transformations.primitive_transformation.character_mask_config.characters_to_ignore.characters_to_skip" = "refreshed"
  }
  nested "deidentify_config.info_type_transformations.transformations.primitive_transformation" {
    rename "character_mask_config.characters_to_ignore.character_to_skip" { to = "characters_to_skip" }
  }
}

resource "google_dns_managed_zone" {
  report "description" {
    values  = [""]
    message = "`description` can no longer be empty"
    help    = "Write one. Without it, the provider sets \"Managed by Terraform\"."
  }
}

resource "google_kms_crypto_key|google_kms_key_ring" {
  references "self_link" { to = "id" }
}

data "google_kms_crypto_key|google_kms_key_ring" {
  references "self_link" { to = "id" }
}

resource "google_privateca_certificate_authority" {
  references "access_urls.crl_access_url" { to = "crl_access_urls[0]" }
}

# `project` was the provider's. `google_client_config` has that too, but would put an access token in the state.
resource "google_project_iam_audit_config|google_project_iam_binding|google_project_iam_member" {
  message    = "`project` is now required"
  needs_data = { google_project = "current" }
  add "project" { value = try(provider.project, data.google_project.current.project_id) }
}

resource "google_project_service" {
  change "service" { replace = { "bigquery-json.googleapis.com" = "bigquery.googleapis.com" } }
}

resource "google_pubsub_subscription" {
  references "path" { to = "id" }
}

resource "google_sql_database_instance" {
  remove "settings.authorized_gae_applications" {}
  remove "settings.crash_safe_replication" {}
  remove "settings.replication_type" {}
}

resource "google_sql_source_representation_instance" {
  report "database_version" {
    values  = ["MYSQL_5_5"]
    message = "`database_version` no longer takes `MYSQL_5_5`"
    help    = "Upgrade the source database first."
  }
}

resource "google_storage_bucket" {
  state = { uniform_bucket_level_access = "refreshed" }
  rename "bucket_policy_only" { to = "uniform_bucket_level_access" }
}

data "google_storage_bucket" {
  references "bucket_policy_only" { to = "uniform_bucket_level_access" }
}

data "google_spanner_instance" {
  remove "force_destroy" {}
  remove "labels" {}
  remove "num_nodes" {}
  remove "processing_units" {}
}

# Changed defaults and meanings

resource "google_compute_firewall" {
  provider_below = "4.0"
  lacks          = ["source_ranges", "source_tags", "source_service_accounts"]
  where_not      = { direction = "EGRESS" }
  default "source_ranges" { value = ["0.0.0.0/0"] }
}

resource "google_container_cluster" {
  provider_below = "4.0"
  lacks          = ["enable_shielded_nodes", "enable_autopilot"]
  message        = "`enable_shielded_nodes` is now true unless it is set"
  note           = "Write the `enable_shielded_nodes` that it has, in place of `ignore_changes`."
  ignore_changes "enable_shielded_nodes" {}
}

data "google_kms_key_ring" {
  provider_below = "4.0"
  references "id" { report = "It was `PROJECT/LOCATION/NAME`, and is now `projects/PROJECT/locations/LOCATION/keyRings/NAME`. Check what takes it." }
}

resource "google_privateca_certificate_authority" {
  provider_below = "4.0"
  lacks          = ["deletion_protection"]
  warn {
    message = "the new `deletion_protection` is on"
    help    = "To destroy or replace this, first apply `deletion_protection = false`."
  }
}

resource "google_project" {
  provider_below = "4.0"
  lacks          = ["org_id", "folder_id"]
  message        = "without `org_id` or `folder_id`, the plan now takes the project out of its parent"
  note           = "Write the values that it has, in place of `ignore_changes`."
  ignore_changes "org_id" {}
  ignore_changes "folder_id" {}
}

resource "google_spanner_instance" {
  provider_below = "4.0"
  lacks          = ["processing_units", "autoscaling_config"]
  default "num_nodes" { value = 1 }
}

resource "google_sql_database_instance" {
  provider_below = "4.0"
  default "database_version" { value = "MYSQL_5_6" }
}

resource "google_storage_bucket" {
  provider_below = "4.0"
  default "location" { value = "US" }
}

# Removed types

resource "google_runtimeconfig_*" {
  lacks = ["provider"]
  report {
    message = "only google-beta still has the Runtime Configurator"
    help    = "Set `provider = google-beta`."
  }
}

data "google_runtimeconfig_*" {
  lacks = ["provider"]
  report {
    message = "only google-beta still has the Runtime Configurator"
    help    = "Set `provider = google-beta`."
  }
}

# Lists that became sets, and sets that became lists

resource "google_monitoring_metric_descriptor" {
  provider_below = "4.0"
  references "monitored_resource_types" { now = "set" }
}
