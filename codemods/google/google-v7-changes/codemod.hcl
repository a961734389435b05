format = 1

provider_upgrade "google" {
  at_least = "7.0"
}

provider "google" {
  remove "tpu_custom_endpoint" {}
}

# Arguments and attributes

resource "google_apigee_keystores_aliases_key_cert_file" {
  remove "certs_info" {}
}

resource "google_bigtable_table_iam_*" {
  state = { instance_name = "refreshed" }
  rename "instance" { to = "instance_name" }
}

data "google_bigtable_table_iam_policy" {
  rename "instance" { to = "instance_name" }
}

resource "google_cloudfunctions2_function" {
  remove "service_config.service" {}
}

resource "google_compute_subnetwork" {
  has = ["enable_flow_logs", "log_config"]
  remove "enable_flow_logs" {}
}

resource "google_compute_subnetwork" {
  message = "`enable_flow_logs` is now a `log_config` block"
  has     = ["enable_flow_logs"]
  lacks   = ["log_config"]
  add "log_config" {
    when = self.enable_flow_logs
    content {
      aggregation_interval = "INTERVAL_5_SEC"
    }
  }
  remove "enable_flow_logs" {}
}

resource "google_gke_hub_feature_membership" {
  remove "configmanagement.binauthz" {}
}

resource "google_gke_hub_membership" {
  remove "description" {}
}

resource "google_memorystore_instance|google_redis_cluster" {
  remove "allow_fewer_zones_deployment" {}
}

resource "google_netapp_volume" {
  provider_below = "7.0"
  change "hybrid_replication_parameters.peer_ip_addresses" { wrap = split(",", old) }
}

resource "google_network_services_lb_traffic_extension" {
  report "load_balancing_scheme" {
    values  = [""]
    message = "`load_balancing_scheme` can no longer be empty"
    help    = "Set the scheme of the forwarding rules."
  }
}

data "google_service_account_key" {
  remove "project" {}
}

resource "google_sql_user" {
  has   = ["password_wo"]
  lacks = ["password_wo_version"]
  report "password_wo" {
    message = "`password_wo` now needs `password_wo_version`"
    help    = "Set it. The next apply then sends the password again."
  }
}

resource "google_storage_notification" {
  change "topic" {
    id_of  = "google_pubsub_topic"
    others = "keep"
  }
}

resource "google_storage_notification" {
  report "topic" {
    values  = ["//*"]
    message = "`topic` now takes only `projects/PROJECT/topics/NAME`"
    help    = "Take away `//pubsub.googleapis.com/`."
  }
}

# Provider 6 completed the bare name of a topic with its own project.
resource "google_storage_notification" {
  provider_below = "7.0"
  report "topic" {
    other_than  = ["projects/*", "//*", "*.id"]
    may_replace = true
    message     = "the bare name of a `topic` now counts as another topic, which replaces the notification"
    help        = "Make sure that it has the form `projects/PROJECT/topics/NAME`."
  }
}

resource "google_storage_transfer_job" {
  report "replication_spec.gcs_data_sink.path" {
    values  = ["/*"]
    message = "`path` can no longer start with a slash"
    help    = "Take the slash away."
  }
  report "replication_spec.gcs_data_source.path" {
    values  = ["/*"]
    message = "`path` can no longer start with a slash"
    help    = "Take the slash away."
  }
  report "transfer_spec.gcs_data_sink.path" {
    values  = ["/*"]
    message = "`path` can no longer start with a slash"
    help    = "Take the slash away."
  }
  report "transfer_spec.gcs_data_source.path" {
    values  = ["/*"]
    message = "`path` can no longer start with a slash"
    help    = "Take the slash away."
  }
}

resource "google_vertex_ai_endpoint" {
  lacks = ["provider"]
  report "private_service_connect_config.enable_secure_private_service_connect" {
    message = "only google-beta still has `enable_secure_private_service_connect`"
    help    = "Delete it, or set `provider = google-beta`."
  }
}

# Changed defaults and meanings

resource "google_gkeonprem_vmware_node_pool" {
  provider_below = "7.0"
  lacks          = ["on_prem_version"]
  message        = "`on_prem_version` was the service's choice, and can now be set"
  note           = "Write the `on_prem_version` that it has, in place of `ignore_changes`."
  ignore_changes "on_prem_version" {}
}

resource "google_chronicle_reference_list" {
  provider_below = "7.0"
  lacks          = ["scope_info"]
  message        = "`scope_info` was only read, and can now be set"
  note           = "Write the `scope_info` that it has, in place of `ignore_changes`."
  ignore_changes "scope_info" {}
}

resource "google_alloydb_cluster" {
  provider_below = "7.0"
  lacks          = ["deletion_protection"]
  warn {
    message = "the new `deletion_protection` is on"
    help    = "To destroy or replace the cluster, first apply `deletion_protection = false`."
  }
}

resource "google_artifact_registry_repository" {
  provider_below = "7.0"
  nested "remote_repository_config.docker_repository" {
    lacks = ["custom_repository"]
    default "public_repository" { value = "DOCKER_HUB" }
  }
  nested "remote_repository_config.maven_repository" {
    lacks = ["custom_repository"]
    default "public_repository" { value = "MAVEN_CENTRAL" }
  }
  nested "remote_repository_config.npm_repository" {
    lacks = ["custom_repository"]
    default "public_repository" { value = "NPMJS" }
  }
  nested "remote_repository_config.python_repository" {
    lacks = ["custom_repository"]
    default "public_repository" { value = "PYPI" }
  }
}

resource "google_project_service" {
  provider_below = "7.0"
  default "disable_on_destroy" { value = true }
}

resource "google_secure_source_manager_instance|google_secure_source_manager_repository" {
  provider_below = "7.0"
  lacks          = ["deletion_policy"]
  warn {
    message = "`deletion_policy` is now `PREVENT` unless it is set"
    help    = "To destroy or replace this, first apply `deletion_policy = \"DELETE\"`."
  }
}

resource "google_storage_bucket" {
  provider_below = "7.0"
  references "retention_policy.retention_period" { wrap = tonumber(old) }
}

data "google_storage_bucket" {
  provider_below = "7.0"
  references "retention_policy.retention_period" { wrap = tonumber(old) }
}

# Removed types

resource "google_beyondcorp_application|google_beyondcorp_application_iam_*" {
  report {
    may_replace = true
    message     = "provider 7 has no `google_beyondcorp_application`, nor its IAM types"
    help        = "Run `terraform state rm` on it, and import it into `google_beyondcorp_security_gateway_application` or the IAM type of that."
  }
}

resource "google_notebooks_location" {
  report {
    may_replace = true
    message     = "`google_notebooks_location` is gone in provider 7"
    help        = "It did nothing. Run `terraform state rm` on it, and delete the block."
  }
}

resource "google_tpu_node" {
  report {
    may_replace = true
    message     = "`google_tpu_node` is gone in provider 7"
    help        = "Its successor, `google_tpu_v2_vm`, is another kind of machine. Move the work there and destroy the node before the upgrade."
  }
}

# Lists that became sets, and sets that became lists

resource "google_compute_packet_mirroring" {
  provider_below = "7.0"
  references "mirrored_resources.instances" { now = "set" }
  references "mirrored_resources.subnetworks" { now = "set" }
}

resource "google_compute_router" {
  provider_below = "7.0"
  references "bgp.advertised_ip_ranges" { now = "set" }
}

resource "google_compute_router_peer" {
  provider_below = "7.0"
  references "advertised_ip_ranges" { now = "set" }
}

data "google_compute_router" {
  provider_below = "7.0"
  references "bgp.advertised_ip_ranges" { now = "set" }
}
