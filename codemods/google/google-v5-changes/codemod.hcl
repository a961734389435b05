format = 1

provider_upgrade "google" {
  at_least = "5.0"
}

# An empty string was ignored here, and is now used.
provider "google" {
  change "access_token" { replace = { "" = null } }
  change "billing_project" { replace = { "" = null } }
  change "credentials" { replace = { "" = null } }
  change "impersonate_service_account" { replace = { "" = null } }
  change "project" { replace = { "" = null } }
  change "region" { replace = { "" = null } }
  change "zone" { replace = { "" = null } }
  remove "cloud_iot_custom_endpoint" {}
  remove "game_services_custom_endpoint" {}
}

provider "google" {
  provider_below = "5.0"
  warn {
    message = "`labels` and `annotations` now manage only the keys that they list"
    help    = "The first plan adds `terraform_labels` to each resource that has labels. Labels with an empty value are no longer sent."
  }
}

# Arguments and attributes

resource "google_access_context_manager_service_perimeter_egress_policy|google_access_context_manager_service_perimeter_ingress_policy|google_firebaserules_release" {
  remove "timeouts.update" {}
}

resource "google_cloud_run_v2_job" {
  provider_below = "5.0"
  note           = "Jobs did not run probes then."
  remove "template.template.containers.liveness_probe" {}
  remove "template.template.containers.startup_probe" {}
}

resource "google_compute_node_group" {
  has   = ["size"]
  state = { initial_size = "updates" }
  rename "size" { to = "initial_size" }
}

resource "google_container_cluster" {
  message = "`enable_binary_authorization` is now a `binary_authorization` block"
  has     = ["enable_binary_authorization"]
  add "binary_authorization" {
    when = self.enable_binary_authorization
    content {
      evaluation_mode = "PROJECT_SINGLETON_POLICY_ENFORCE"
    }
  }
  remove "enable_binary_authorization" {}
}

resource "google_container_cluster|google_container_node_pool" {
  to_block "node_config.taint" {}
  to_block "node_pool.node_config.taint" {}
}

resource "google_kms_crypto_key_version" {
  provider_below = "5.0"
  references "attestation.cert_chains.cavium_certs" { report = "It was a string, and is now a list of certificates." }
  references "attestation.cert_chains.google_card_certs" { report = "It was a string, and is now a list of certificates." }
  references "attestation.cert_chains.google_partition_certs" { report = "It was a string, and is now a list of certificates." }
}

resource "google_looker_instance" {
  report "platform_edition" {
    values  = ["LOOKER_MODELER"]
    message = "`platform_edition` no longer takes `LOOKER_MODELER`"
    help    = "Set the edition that the instance has now."
  }
}

resource "google_privateca_certificate" {
  references "pem_certificates" { to = "pem_certificate_chain" }
  references "certificate_description.config_values" { report = "Read `x509_description`, which has another structure." }
}

resource "google_secret_manager_secret" {
  message = "`automatic` is now an `auto` block"
  nested "replication" {
    has = ["automatic"]
    add "auto" {
      when = self.automatic
      content {}
    }
    remove "automatic" {}
  }
}

# Changed defaults and meanings

resource "google_compute_security_policy" {
  provider_below = "5.0"
  nested "rule.rate_limit_options" {
    lacks = ["enforce_on_key_configs"]
    default "enforce_on_key" { value = "ALL" }
  }
}

resource "google_container_cluster" {
  provider_below = "5.0"
  lacks          = ["deletion_protection"]
  warn {
    message = "the new `deletion_protection` is on"
    help    = "To destroy or replace the cluster, first apply `deletion_protection = false`."
  }
}

resource "google_container_cluster" {
  provider_below = "5.0"
  default "node_pool.management.auto_repair" { value = false }
  default "node_pool.management.auto_upgrade" { value = false }
}

resource "google_container_node_pool" {
  provider_below = "5.0"
  default "management.auto_repair" { value = false }
  default "management.auto_upgrade" { value = false }
}

resource "google_firebase_web_app" {
  provider_below = "5.0"
  default "deletion_policy" { value = "ABANDON" }
}

resource "google_logging_project_sink" {
  provider_below = "5.0"
  default "unique_writer_identity" { value = false }
}

resource "google_service_networking_connection" {
  provider_below = "5.0"
  lacks          = ["deletion_policy"]
  warn {
    message = "destroying this now deletes the connection, and not just its peering"
    help    = "That fails while a service still uses it. `deletion_policy = \"ABANDON\"` leaves it in place."
  }
}

# Removed types

resource "google_cloudiot_*|google_game_services_*" {
  report {
    may_replace = true
    message     = "Google has closed this service, and provider 5 has no types for it"
    help        = "Run `terraform state rm` on it before the upgrade, and delete the block."
  }
}

resource "google_firebase_project_location" {
  report {
    may_replace = true
    message     = "`google_firebase_project_location` is gone in provider 5"
    help        = "Run `terraform state rm` on it, and import what it made into `google_app_engine_application`, `google_firebase_storage_bucket` and `google_firestore_database`."
  }
}

# Lists that became sets, and sets that became lists

resource "google_access_context_manager_service_perimeter" {
  provider_below = "5.0"
  references "spec.access_levels" { now = "set" }
  references "spec.egress_policies.egress_from.identities" { now = "set" }
  references "spec.egress_policies.egress_to.external_resources" { now = "set" }
  references "spec.egress_policies.egress_to.resources" { now = "set" }
  references "spec.ingress_policies.ingress_from.identities" { now = "set" }
  references "spec.ingress_policies.ingress_to.resources" { now = "set" }
  references "spec.resources" { now = "set" }
  references "spec.restricted_services" { now = "set" }
  references "spec.vpc_accessible_services.allowed_services" { now = "set" }
  references "status.access_levels" { now = "set" }
  references "status.egress_policies.egress_from.identities" { now = "set" }
  references "status.egress_policies.egress_to.external_resources" { now = "set" }
  references "status.egress_policies.egress_to.resources" { now = "set" }
  references "status.ingress_policies.ingress_from.identities" { now = "set" }
  references "status.ingress_policies.ingress_to.resources" { now = "set" }
  references "status.resources" { now = "set" }
}

resource "google_access_context_manager_service_perimeters" {
  provider_below = "5.0"
  references "service_perimeters" { wrap = toset(old) }
  references "service_perimeters.spec.access_levels" { now = "set" }
  references "service_perimeters.spec.egress_policies.egress_from.identities" { now = "set" }
  references "service_perimeters.spec.egress_policies.egress_to.external_resources" { now = "set" }
  references "service_perimeters.spec.egress_policies.egress_to.resources" { now = "set" }
  references "service_perimeters.spec.ingress_policies.ingress_from.identities" { now = "set" }
  references "service_perimeters.spec.ingress_policies.ingress_to.resources" { now = "set" }
  references "service_perimeters.spec.resources" { now = "set" }
  references "service_perimeters.spec.restricted_services" { now = "set" }
  references "service_perimeters.spec.vpc_accessible_services.allowed_services" { now = "set" }
  references "service_perimeters.status.access_levels" { now = "set" }
  references "service_perimeters.status.egress_policies.egress_from.identities" { now = "set" }
  references "service_perimeters.status.egress_policies.egress_to.external_resources" { now = "set" }
  references "service_perimeters.status.egress_policies.egress_to.resources" { now = "set" }
  references "service_perimeters.status.ingress_policies" { now = "set" }
  references "service_perimeters.status.ingress_policies.ingress_from.identities" { now = "set" }
  references "service_perimeters.status.ingress_policies.ingress_to.resources" { now = "set" }
  references "service_perimeters.status.resources" { now = "set" }
}

resource "google_cloud_run_v2_service" {
  provider_below = "5.0"
  references "template.volumes.cloud_sql_instance.instances" { now = "set" }
}

resource "google_compute_service_attachment" {
  provider_below = "5.0"
  references "consumer_accept_lists" { now = "set" }
}

resource "google_sql_database_instance" {
  provider_below = "5.0"
  references "settings.database_flags" { now = "set" }
}

data "google_sql_database_instance" {
  provider_below = "5.0"
  references "settings.database_flags" { now = "set" }
}

data "google_sql_database_instances" {
  provider_below = "5.0"
  references "instances.settings.database_flags" { now = "set" }
}
