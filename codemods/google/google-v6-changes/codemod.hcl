format = 1

provider_upgrade "google" {
  at_least = "6.0"
}

provider "google" {
  remove "datastore_custom_endpoint" {}
}

provider "google" {
  provider_below = "6.0"
  lacks          = ["add_terraform_attribution_label"]
  warn {
    message = "new resources now get the label `goog-terraform-provisioned`"
    help    = "Those that exist do not change. `add_terraform_attribution_label = false` turns it off."
  }
}

# Arguments and attributes

resource "google_alloydb_cluster" {
  state = { "network_config.network" = "refreshed" }
  move "network" { to = "network_config.network" }
  references "network" { to = "network_config[0].network" }
}

resource "google_bigquery_reservation" {
  remove "multi_region_auxiliary" {}
}

resource "google_bigquery_table" {
  remove "allow_resource_tags_on_deletion" {}
}

resource "google_composer_environment" {
  to_block "config.node_config.ip_allocation_policy" {}
}

resource "google_compute_backend_service|google_compute_region_backend_service" {
  message = "an `iap` block no longer turns the proxy on by itself"
  nested "iap" {
    add "enabled" { value = true }
  }
}

resource "google_compute_instance|google_compute_instance_from_template|google_compute_instance_from_machine_image" {
  note = "With no block, the instance keeps the accelerators that it has. A block with `count = 0` takes them away."
  to_block "guest_accelerator" {}
}

resource "google_compute_instance_from_template|google_compute_instance_from_machine_image" {
  note = "An empty list overrode the template. With no block, a new instance gets what the template has."
  to_block "attached_disk" {}
  to_block "network_interface.access_config" {}
  to_block "network_interface.alias_ip_range" {}
  to_block "scratch_disk" {}
  to_block "service_account" {}
}

resource "google_compute_managed_ssl_certificate" {
  remove "certificate_id" {}
}

resource "google_compute_subnetwork" {
  note = "With no block, the subnetwork keeps the ranges that it has, unless `send_secondary_ip_range_if_empty` is true."
  to_block "secondary_ip_range" {}
}

resource "google_container_cluster|google_container_node_pool" {
  note = "With no block, the nodes keep the accelerators that they have. A block with `count = 0` takes them away."
  nested "node_config" {
    to_block "guest_accelerator" {}
    to_block "guest_accelerator.gpu_driver_installation_config" {}
    to_block "guest_accelerator.gpu_sharing_config" {}
  }
  nested "node_pool.node_config" {
    to_block "guest_accelerator" {}
    to_block "guest_accelerator.gpu_driver_installation_config" {}
    to_block "guest_accelerator.gpu_sharing_config" {}
  }
}

resource "google_container_cluster" {
  note  = "GKE no longer makes a load balancer for the relay. Declare one if you need it."
  state = { "monitoring_config.advanced_datapath_observability_config.enable_relay" = "refreshed" }
  rename "monitoring_config.advanced_datapath_observability_config.relay_mode" {
    to     = "enable_relay"
    values = { DISABLED = false, INTERNAL_VPC_LB = true, EXTERNAL_LB = true }
    wrap   = old != "DISABLED"
  }
}

resource "google_container_cluster" {
  nested "monitoring_config.advanced_datapath_observability_config" {
    lacks = ["relay_mode"]
    add "enable_relay" { value = false }
  }
}

resource "google_gke_hub_feature" {
  nested "fleet_default_member_config.policycontroller.policy_controller_hub_config" {
    change "policy_content.template_library.installation" { replace = { INSTALATION_UNSPECIFIED = "INSTALLATION_UNSPECIFIED" } }
  }
}

resource "google_integrations_client" {
  state = { create_sample_integrations = "replaces" }
  rename "create_sample_workflows" { to = "create_sample_integrations" }
  remove "provision_gmek" {}
}

resource "google_network_services_gateway" {
  report "type" {
    values  = ["TYPE_UNSPECIFIED"]
    message = "`type` no longer takes `TYPE_UNSPECIFIED`"
    help    = "Set the type that the gateway has."
  }
}

resource "google_project" {
  has = ["skip_delete", "deletion_policy"]
  remove "skip_delete" {}
}

# `false` leaves the new guard on.
resource "google_project" {
  lacks = ["deletion_policy"]
  state = { deletion_policy = "refreshed" }
  rename "skip_delete" {
    to     = "deletion_policy"
    values = { true = "ABANDON", false = null }
    wrap   = coalesce(old, false) ? "ABANDON" : "PREVENT"
  }
}

# An `ssl_mode` that is no literal may be null. The last two rules keep it, and fill in for that.
resource "google_sql_database_instance" {
  where = { "settings.ip_configuration.ssl_mode" = "*" }
  remove "settings.ip_configuration.require_ssl" {}
}

# `require_ssl` asked for a client certificate too, except on SQL Server.
resource "google_sql_database_instance" {
  where = { database_version = "SQLSERVER*" }
  state = { "settings.ip_configuration.ssl_mode" = "refreshed" }
  rename "settings.ip_configuration.require_ssl" {
    to     = "ssl_mode"
    values = { true = "ENCRYPTED_ONLY", false = "ALLOW_UNENCRYPTED_AND_ENCRYPTED" }
    wrap   = old ? "ENCRYPTED_ONLY" : "ALLOW_UNENCRYPTED_AND_ENCRYPTED"
  }
}

resource "google_sql_database_instance" {
  where_not = { database_version = "SQLSERVER*" }
  state     = { "settings.ip_configuration.ssl_mode" = "refreshed" }
  rename "settings.ip_configuration.require_ssl" {
    to     = "ssl_mode"
    values = { true = "TRUSTED_CLIENT_CERTIFICATE_REQUIRED", false = "ALLOW_UNENCRYPTED_AND_ENCRYPTED" }
    wrap   = old ? "TRUSTED_CLIENT_CERTIFICATE_REQUIRED" : "ALLOW_UNENCRYPTED_AND_ENCRYPTED"
  }
}

# The two rules above leave the instances whose `database_version` is not a literal.
resource "google_sql_database_instance" {
  where = { "settings.ip_configuration.require_ssl" = "false" }
  state = { "settings.ip_configuration.ssl_mode" = "refreshed" }
  rename "settings.ip_configuration.require_ssl" {
    to     = "ssl_mode"
    values = { false = "ALLOW_UNENCRYPTED_AND_ENCRYPTED" }
  }
}

resource "google_sql_database_instance" {
  has     = ["database_version"]
  where   = { "settings.ip_configuration.require_ssl" = "true" }
  message = "`require_ssl` is now `ssl_mode`"
  add "settings.ip_configuration.ssl_mode" {
    value = substr(self.database_version, 0, 9) == "SQLSERVER" ? "ENCRYPTED_ONLY" : "TRUSTED_CLIENT_CERTIFICATE_REQUIRED"
  }
  remove "settings.ip_configuration.require_ssl" {}
}

resource "google_sql_database_instance" {
  has     = ["database_version", "settings.ip_configuration.require_ssl"]
  message = "`require_ssl` is now `ssl_mode`"
  add "settings.ip_configuration.ssl_mode" {
    value = (
      !coalesce(self.settings.ip_configuration.require_ssl, false) ? "ALLOW_UNENCRYPTED_AND_ENCRYPTED" :
      substr(self.database_version, 0, 9) == "SQLSERVER" ? "ENCRYPTED_ONLY" : "TRUSTED_CLIENT_CERTIFICATE_REQUIRED"
    )
  }
  remove "settings.ip_configuration.require_ssl" {}
}

resource "google_database_migration_service_connection_profile" {
  provider_below = "6.0"
  has            = ["mysql.ssl"]
  lacks          = ["mysql.ssl.type"]
  message        = "`type` of `ssl` was the service's choice, and can now be set"
  note           = "Write the `type` that it has, in place of `ignore_changes`."
  ignore_changes "mysql.ssl.type" {}
}

resource "google_database_migration_service_connection_profile" {
  provider_below = "6.0"
  has            = ["postgresql.ssl"]
  lacks          = ["postgresql.ssl.type"]
  message        = "`type` of `ssl` was the service's choice, and can now be set"
  note           = "Write the `type` that it has, in place of `ignore_changes`."
  ignore_changes "postgresql.ssl.type" {}
}

resource "google_storage_bucket" {
  remove "lifecycle_rule.condition.no_age" {}
}

# The service went by the number of instances where both were set.
resource "google_vpc_access_connector" {
  provider_below = "6.0"
  where          = { min_instances = "*" }
  message        = "`min_throughput` now conflicts with `min_instances`"
  remove "min_throughput" {}
}

resource "google_vpc_access_connector" {
  provider_below = "6.0"
  where          = { max_instances = "*" }
  message        = "`max_throughput` now conflicts with `max_instances`"
  remove "max_throughput" {}
}

# Changed defaults and meanings

resource "google_active_directory_domain|google_cloud_run_v2_job|google_cloud_run_v2_service|google_folder|google_workflows_workflow" {
  provider_below = "6.0"
  lacks          = ["deletion_protection"]
  warn {
    message = "the new `deletion_protection` is on"
    help    = "To destroy or replace this, first apply `deletion_protection = false`."
  }
}

resource "google_compute_backend_service|google_compute_region_backend_service" {
  provider_below = "6.0"
  default "outlier_detection.consecutive_errors" { value = 5 }
  default "outlier_detection.consecutive_gateway_failure" { value = 5 }
  default "outlier_detection.enforcing_consecutive_errors" { value = 100 }
  default "outlier_detection.enforcing_success_rate" { value = 100 }
  default "outlier_detection.max_ejection_percent" { value = 10 }
  default "outlier_detection.success_rate_minimum_hosts" { value = 5 }
  default "outlier_detection.success_rate_request_volume" { value = 100 }
  default "outlier_detection.success_rate_stdev_factor" { value = 1900 }
}

resource "google_compute_region_backend_service" {
  provider_below = "6.0"
  default "backend.balancing_mode" { value = "CONNECTION" }
  default "connection_draining_timeout_sec" { value = 0 }
}

resource "google_container_cluster" {
  provider_below = "6.25"
  default "dns_config.cluster_dns_scope" { value = "DNS_SCOPE_UNSPECIFIED" }
}

resource "google_project" {
  provider_below = "6.0"
  lacks          = ["deletion_policy", "skip_delete"]
  warn {
    message = "`deletion_policy` is now `PREVENT` unless it is set"
    help    = "To destroy or replace the project, first apply `deletion_policy = \"DELETE\"`."
  }
}

resource "google_redis_cluster" {
  provider_below = "6.0"
  lacks          = ["deletion_protection_enabled"]
  warn {
    message = "the new `deletion_protection_enabled` is on, and the plan sets it"
    help    = "To destroy or replace the cluster, first apply `deletion_protection_enabled = false`."
  }
}

resource "google_scc_mute_config" {
  provider_below = "6.0"
  lacks          = ["type"]
  message        = "the new `type` is `DYNAMIC` unless it is set"
  note           = "Write the `type` that it has, in place of `ignore_changes`."
  ignore_changes "type" {}
}

resource "google_storage_bucket" {
  provider_below = "6.0"
  nested "lifecycle_rule.condition" {
    lacks = ["send_age_if_zero"]
    report "age" {
      values  = ["0"]
      message = "an `age` of 0 is no longer sent"
      help    = "Set `send_age_if_zero = true` to keep the condition."
    }
  }
}

resource "google_workstations_workstation_config" {
  provider_below = "6.0"
  default "host.gce_instance.disable_ssh" { value = false }
}

# Removed types

resource "google_datastore_index" {
  report {
    may_replace = true
    message     = "`google_datastore_index` is gone in provider 6"
    help        = "Run `terraform state rm` on it, and import the index into a `google_firestore_index` with `api_scope = \"DATASTORE_MODE_API\"`."
  }
}

resource "google_identity_platform_project_default_config" {
  report {
    may_replace = true
    message     = "`google_identity_platform_project_default_config` is gone in provider 6"
    help        = "Run `terraform state rm` on it, and move `sign_in` to the project's one `google_identity_platform_config`."
  }
}

# Lists that became sets, and sets that became lists

resource "google_cloud_run_v2_job" {
  provider_below = "6.0"
  references "template.template.containers.env" { now = "set" }
}

resource "google_cloud_run_v2_service" {
  provider_below = "6.0"
  references "template.containers.env" { now = "set" }
}

resource "google_network_security_security_profile" {
  provider_below = "6.0"
  references "threat_prevention_profile.severity_overrides" { now = "set" }
  references "threat_prevention_profile.threat_overrides" { now = "set" }
}

resource "google_pubsub_topic" {
  provider_below = "6.0"
  references "message_storage_policy.allowed_persistence_regions" { now = "set" }
}

data "google_cloud_run_v2_job" {
  provider_below = "6.0"
  references "template.template.containers.env" { now = "set" }
}

data "google_cloud_run_v2_service" {
  provider_below = "6.0"
  references "template.containers.env" { now = "set" }
}

data "google_pubsub_topic" {
  provider_below = "6.0"
  references "message_storage_policy.allowed_persistence_regions" { now = "set" }
}
