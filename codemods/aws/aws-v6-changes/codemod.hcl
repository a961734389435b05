format = 1

provider_upgrade "aws" {
  at_least = "6.0"
}

provider "aws" {
  remove "endpoints.opsworks" {}
  remove "endpoints.sdb" {}
  remove "endpoints.simpledb" {}
  remove "endpoints.worklink" {}
}

resource "aws_batch_compute_environment" {
  state = { name = "refreshed", name_prefix = "refreshed" }
  rename "compute_environment_name" { to = "name" }
  rename "compute_environment_name_prefix" { to = "name_prefix" }
}

data "aws_batch_compute_environment" {
  rename "compute_environment_name" { to = "name" }
}

# The one argument served both, but a new add-on has nothing to preserve.
resource "aws_eks_addon" {
  has   = ["resolve_conflicts"]
  state = { resolve_conflicts_on_create = "updates", resolve_conflicts_on_update = "updates" }
  add "resolve_conflicts_on_update" { value = self.resolve_conflicts }
  rename "resolve_conflicts" {
    to     = "resolve_conflicts_on_create"
    values = { PRESERVE = "NONE" }
    wrap   = old == "PRESERVE" ? "NONE" : old
  }
}

resource "aws_guardduty_organization_configuration" {
  state = { auto_enable_organization_members = "refreshed" }
  rename "auto_enable" {
    to     = "auto_enable_organization_members"
    values = { true = "NEW", "1" = "NEW", false = "NONE", "0" = "NONE" }
    wrap   = old ? "NEW" : "NONE"
  }
}

resource "aws_instance" {
  state = { "cpu_options.core_count" = "refreshed", "cpu_options.threads_per_core" = "refreshed" }
  move "cpu_core_count" { to = "cpu_options.core_count" }
  move "cpu_threads_per_core" { to = "cpu_options.threads_per_core" }
  references "cpu_core_count" { to = "cpu_options[0].core_count" }
  references "cpu_threads_per_core" { to = "cpu_options[0].threads_per_core" }
}

resource "aws_spot_instance_request" {
  state = { cpu_options = "replaces" }
  move "cpu_core_count" { to = "cpu_options.core_count" }
  move "cpu_threads_per_core" { to = "cpu_options.threads_per_core" }
  references "cpu_core_count" { to = "cpu_options[0].core_count" }
  references "cpu_threads_per_core" { to = "cpu_options[0].threads_per_core" }
}

resource "aws_instance|aws_spot_instance_request" {
  provider_below = "6.0"
  has            = ["user_data"]
  references "user_data" { report = "It was a hash, and is now the text itself. `sha1()` of plain text gives the old value." }
}

resource "aws_networkmanager_core_network" {
  state = { base_policy_regions = "updates" }
  rename "base_policy_region" {
    to   = "base_policy_regions"
    wrap = [old]
  }
}

resource "aws_redshift_cluster" {
  provider_below = "6.0"
  message        = "the defaults of `encrypted` and `publicly_accessible` are now the opposite"
  default "encrypted" { value = false }
  default "publicly_accessible" { value = true }
  change "encrypted" {
    values = { true = true, false = false }
    wrap   = coalesce(old, false)
  }
  change "publicly_accessible" {
    values = { true = true, false = false }
    wrap   = coalesce(old, true)
  }
}

data "aws_region" {
  rename "name" { to = "region" }
}

resource "aws_ssm_association" {
  has = ["instance_id"]
  add "targets" {
    content {
      key    = "InstanceIds"
      values = [self.instance_id]
    }
  }
  remove "instance_id" {}
}

data "aws_vpc_peering_connection" {
  provider_below = "6.0"
  references "region" { to = "requester_region" }
}

# Defaults that changed.

resource "aws_elasticache_replication_group" {
  provider_below = "6.0"
  has            = ["auth_token"]
  default "auth_token_update_strategy" { value = "ROTATE" }
}

resource "aws_wafv2_web_acl" {
  provider_below = "6.0"
  nested "rule.statement.managed_rule_group_statement.managed_rule_group_configs" {
    default "aws_managed_rules_bot_control_rule_set.enable_machine_learning" { value = true }
  }
}

resource "aws_cur_report_definition" {
  message = "`s3_prefix` is now required"
  add "s3_prefix" { value = "" }
}

resource "aws_ssoadmin_account_assignment" {
  message = "`target_type` is now required"
  add "target_type" { value = "AWS_ACCOUNT" }
}

resource "aws_api_gateway_account" {
  provider_below = "6.0"
  lacks          = ["reset_on_delete"]
  warn {
    message = "destroying this now resets the settings of the account"
    help    = "To keep them, take it out of the state with a `removed` block instead."
  }
}

resource "aws_api_gateway_account" {
  remove "reset_on_delete" {}
}

# These optional bools are strings, which no longer take 1 and 0.

resource "aws_accessanalyzer_archive_rule" {
  change "filter.exists" { replace = { "1" = true, "0" = false } }
}

resource "aws_alb_target_group|aws_lb_target_group" {
  change "preserve_client_ip" { replace = { "1" = true, "0" = false } }
}

resource "aws_cloudtrail_event_data_store" {
  change "suspend" { replace = { "1" = true, "0" = false } }
}

resource "aws_spot_fleet_request" {
  change "terminate_instances_on_delete" { replace = { "1" = true, "0" = false } }
}

resource "aws_elasticache_cluster" {
  change "auto_minor_version_upgrade" { replace = { "1" = true, "0" = false } }
}

resource "aws_elasticache_replication_group" {
  change "at_rest_encryption_enabled" { replace = { "1" = true, "0" = false } }
  change "auto_minor_version_upgrade" { replace = { "1" = true, "0" = false } }
}

resource "aws_evidently_feature" {
  change "variations.value.bool_value" { replace = { "1" = true, "0" = false } }
}

resource "aws_imagebuilder_container_recipe" {
  change "instance_configuration.block_device_mapping.ebs.delete_on_termination" { replace = { "1" = true, "0" = false } }
  change "instance_configuration.block_device_mapping.ebs.encrypted" { replace = { "1" = true, "0" = false } }
}

resource "aws_imagebuilder_image_recipe" {
  change "block_device_mapping.ebs.delete_on_termination" { replace = { "1" = true, "0" = false } }
  change "block_device_mapping.ebs.encrypted" { replace = { "1" = true, "0" = false } }
}

resource "aws_launch_template" {
  change "block_device_mappings.ebs.delete_on_termination" { replace = { "1" = true, "0" = false } }
  change "block_device_mappings.ebs.encrypted" { replace = { "1" = true, "0" = false } }
  change "ebs_optimized" { replace = { "1" = true, "0" = false } }
  change "network_interfaces.associate_carrier_ip_address" { replace = { "1" = true, "0" = false } }
  change "network_interfaces.associate_public_ip_address" { replace = { "1" = true, "0" = false } }
  change "network_interfaces.delete_on_termination" { replace = { "1" = true, "0" = false } }
  change "network_interfaces.primary_ipv6" { replace = { "1" = true, "0" = false } }
}

resource "aws_mq_broker" {
  change "logs.audit" { replace = { "1" = true, "0" = false } }
}

# Single blocks that are now lists of one.

data "aws_lb_listener_rule" {
  provider_below = "6.0"
  references "action.authenticate_cognito" { now = "list" }
  references "action.authenticate_oidc" { now = "list" }
  references "action.fixed_response" { now = "list" }
  references "action.forward" { now = "list" }
  references "action.forward.stickiness" { now = "list" }
  references "action.redirect" { now = "list" }
  references "condition.host_header" { now = "list" }
  references "condition.http_header" { now = "list" }
  references "condition.http_request_method" { now = "list" }
  references "condition.path_pattern" { now = "list" }
  references "condition.query_string" { now = "list" }
  references "condition.source_ip" { now = "list" }
}

data "aws_opensearchserverless_security_config" {
  provider_below = "6.0"
  references "saml_options" { now = "list" }
}

resource "aws_opensearchserverless_security_config" {
  provider_below = "6.0"
  references "saml_options" { now = "list" }
}

resource "aws_bedrock_model_invocation_logging_configuration" {
  provider_below = "6.0"
  references "logging_config" { now = "list" }
  references "logging_config.cloudwatch_config" { now = "list" }
  references "logging_config.cloudwatch_config.large_data_delivery_s3_config" { now = "list" }
  references "logging_config.s3_config" { now = "list" }
}

resource "aws_paymentcryptography_key" {
  provider_below = "6.0"
  references "key_attributes" { now = "list" }
  references "key_attributes.key_modes_of_use" { now = "list" }
}

resource "aws_rekognition_stream_processor" {
  provider_below = "6.0"
  references "regions_of_interest.bounding_box" { now = "list" }
}

resource "aws_resiliencehub_resiliency_policy" {
  provider_below = "6.0"
  references "policy" { now = "list" }
  references "policy.az" { now = "list" }
  references "policy.hardware" { now = "list" }
  references "policy.region" { now = "list" }
  references "policy.software" { now = "list" }
}

resource "aws_verifiedpermissions_schema" {
  provider_below = "6.0"
  references "definition" { now = "list" }
}

# `region` is now the region that the provider works in, so what had that name has another.

data "aws_s3_bucket" {
  provider_below = "6.0"
  references "region" { to = "bucket_region" }
}

data "aws_vpc_endpoint_service" {
  provider_below = "6.0"
  references "region" { to = "service_region" }
}

data "aws_ssmincidents_replication_set" {
  provider_below = "6.0"
  references "region" { to = "regions" }
}

resource "aws_dx_hosted_connection" {
  provider_below = "6.0"
  references "region" { to = "connection_region" }
}

resource "aws_s3_bucket" {
  provider_below = "6.0"
  lacks          = ["region"]
  references "region" { to = "bucket_region" }
}

data "aws_servicequotas_templates" {
  rename "region" { to = "aws_region" }
}

resource "aws_servicequotas_template" {
  state = { aws_region = "refreshed" }
  rename "region" { to = "aws_region" }
}

# `region` of a stack set's instance, an aggregate authorization and a replication set still works, and keeps its name.
# The provider may fill in only the name that the state has, so the new one could replace the resource.

# Meanings that changed.

data "aws_kms_secret" {
  report {
    message = "this data source has only given an error since provider 2"
    help    = "Use `aws_kms_secrets`."
  }
}

resource "aws_cloudfront_key_value_store" {
  provider_below = "6.0"
  message        = "`id` has another value now, and its old one is in `name`"
  references "id" { to = "name" }
}

resource "aws_sagemaker_image_version" {
  provider_below = "6.0"
  message        = "`id` has another value now, and its old one is in `image_name`"
  references "id" { to = "image_name" }
}

resource "aws_appflow_connector_profile|aws_appflow_flow" {
  provider_below = "6.0"
  message        = "`id` has another value now, and its old one is in `arn`"
  references "id" { to = "arn" }
}

resource "aws_cognito_user_in_group" {
  provider_below = "6.0"
  references "id" { report = "It is now the pool, the group and the user, with commas between them." }
}

# It was a bool, and is now a string.
resource "aws_redshift_cluster" {
  provider_below = "6.0"
  references "encrypted" { wrap = tobool(old) }
}

resource "aws_instance|aws_spot_instance_request" {
  provider_below = "6.0"
  warn "user_data" {
    message = "the state and the plan now show `user_data` as plain text"
    help    = "Keep secrets out of it, and pass encoded text as `user_data_base64`."
  }
}

resource "aws_elasticache_replication_group|aws_elasticache_user|aws_elasticache_user_group" {
  change "engine" { case = "lower" }
}

resource "aws_db_instance" {
  provider_below = "6.0"
  has            = ["replicate_source_db"]
  report "character_set_name" {
    message = "`character_set_name` now conflicts with `replicate_source_db`"
    help    = "The database takes it from its source. Delete it, or make one of the two null."
  }
}

resource "aws_db_instance" {
  provider_below = "6.0"
  has            = ["restore_to_point_in_time"]
  report "character_set_name" {
    message = "`character_set_name` now conflicts with `restore_to_point_in_time`"
    help    = "The database takes it from its source. Delete it, or make one of the two null."
  }
}

resource "aws_db_instance" {
  provider_below = "6.0"
  has            = ["s3_import"]
  report "character_set_name" {
    message = "`character_set_name` now conflicts with `s3_import`"
    help    = "The database takes it from its source. Delete it, or make one of the two null."
  }
}

resource "aws_db_instance" {
  provider_below = "6.0"
  has            = ["snapshot_identifier"]
  report "character_set_name" {
    message = "`character_set_name` now conflicts with `snapshot_identifier`"
    help    = "The database takes it from its source. Delete it, or make one of the two null."
  }
}

resource "aws_lb_listener|aws_alb_listener" {
  provider_below = "6.0"
  nested "mutual_authentication" {
    where = { mode = "off|passthrough" }
    remove "advertise_trust_store_ca_names" {}
    remove "ignore_client_certificate_expiry" {}
    remove "trust_store_arn" {}
  }
  nested "mutual_authentication" {
    where = { mode = "verify" }
    lacks = ["trust_store_arn"]
    report {
      message = "the mode `verify` now requires `trust_store_arn`"
      help    = "Set it."
    }
  }
}

# Arguments that went, or moved.

resource "aws_api_gateway_deployment" {
  change "stage_name" { replace = { "" = null } }
}

resource "aws_api_gateway_deployment" {
  has   = ["stage_name"]
  state = { "*" = "refreshed" }
  add_resource "aws_api_gateway_stage" {
    take      = { stage_name = "stage_name", stage_description = "description" }
    reads     = ["invoke_url", "execution_arn"]
    import_id = "${self.rest_api_id}/${self.stage_name}"
    content {
      rest_api_id   = self.rest_api_id
      deployment_id = this.id
      variables     = try(self.variables, null)
    }
  }
}

resource "aws_api_gateway_deployment" {
  lacks = ["stage_name"]
  remove "stage_description" {}
  references "invoke_url" { report = "Read it from an `aws_api_gateway_stage`. That one ends with the stage's name." }
  references "execution_arn" { report = "Read it from an `aws_api_gateway_stage`, or from the `aws_api_gateway_rest_api`." }
}

resource "aws_api_gateway_deployment" {
  report "canary_settings" {
    message = "`canary_settings` is gone"
    help    = "Move it to the `aws_api_gateway_stage`, with a `deployment_id`."
  }
}

resource "aws_batch_job_queue" {
  has = ["compute_environments"]
  add "compute_environment_order" {
    for_each = self.compute_environments
    content {
      order               = each.key
      compute_environment = each.value
    }
  }
  remove "compute_environments" {}
}

resource "aws_dms_endpoint" {
  report "s3_settings" {
    may_replace = true
    message     = "`s3_settings` is gone"
    help        = "Use an `aws_dms_s3_endpoint`, and import the endpoint into it."
  }
}

resource "aws_flow_log" {
  state = { log_destination = "refreshed" }
  rename "log_group_name" {
    to        = "log_destination"
    id_of     = "aws_cloudwatch_log_group"
    attribute = "arn"
  }
}

data "aws_identitystore_group" {
  move "filter" { to = "alternate_identifier.unique_attribute" }
}

data "aws_identitystore_user" {
  move "filter" { to = "alternate_identifier.unique_attribute" }
}

resource "aws_opensearch_domain" {
  references "kibana_endpoint" { report = "Use `dashboard_endpoint`, which has another path." }
}

data "aws_opensearch_domain" {
  references "kibana_endpoint" { report = "Use `dashboard_endpoint`, which has another path." }
}

resource "aws_redshift_cluster" {
  state = { "*" = "refreshed" }
  add_resource "aws_redshift_snapshot_copy" {
    take = {
      "snapshot_copy.destination_region" = "destination_region"
      "snapshot_copy.retention_period"   = "retention_period"
      "snapshot_copy.grant_name"         = "snapshot_copy_grant_name"
    }
    import_id = self.cluster_identifier
    content {
      cluster_identifier = this.id
    }
  }
}

resource "aws_redshift_cluster" {
  where = { "logging.enable" = "true" }
  state = { "*" = "refreshed" }
  add_resource "aws_redshift_logging" {
    take = {
      "logging.bucket_name"          = "bucket_name"
      "logging.s3_key_prefix"        = "s3_key_prefix"
      "logging.log_destination_type" = "log_destination_type"
      "logging.log_exports"          = "log_exports"
    }
    import_id = self.cluster_identifier
    content {
      cluster_identifier = this.id
    }
  }
  remove "logging" {}
}

resource "aws_redshift_cluster" {
  where = { "logging.enable" = "false" }
  remove "logging" {}
}

data "aws_redshift_service_account" {
  report {
    message = "this data source is gone"
    help    = "Give the access to the service principal `redshift.amazonaws.com` instead."
  }
}

# The ID of an accelerator is its ARN.
data "aws_globalaccelerator_accelerator" {
  has = ["id"]
  rename "id" { to = "arn" }
}

provider "aws" {
  provider_below = "6.0"
  where          = { s3_us_east_1_regional_endpoint = "legacy" }
  warn "s3_us_east_1_regional_endpoint" {
    message = "provider 6 deprecates the global S3 endpoint"
    help    = "Delete this argument, or set it to `regional`."
  }
}

# AWS has ended these services, so the arguments do nothing.

resource "aws_launch_template" {
  note = "AWS no longer offers this. Where it was in use, read the plan for this block."
  remove "elastic_gpu_specifications" {}
  remove "elastic_inference_accelerator" {}
}

resource "aws_ecs_task_definition" {
  note = "AWS no longer offers this. Where it was in use, read the plan for this block."
  remove "inference_accelerator" {}
}

data "aws_ecs_task_execution" {
  note = "AWS no longer offers this. Where it was in use, read the plan for this block."
  remove "overrides.inference_accelerator_overrides" {}
}

resource "aws_sagemaker_notebook_instance" {
  note = "AWS no longer offers this. Where it was in use, read the plan for this block."
  remove "accelerator_types" {}
}

resource "aws_spot_instance_request" {
  note = "AWS no longer offers this. Where it was in use, read the plan for this block."
  remove "block_duration_minutes" {}
}

data "aws_quicksight_data_set|aws_service_discovery_service" {
  references "tags_all" { to = "tags" }
}

resource "aws_opsworks_*|aws_simpledb_domain|aws_worklink_*" {
  report {
    may_replace = true
    message     = "provider 6 no longer supports this service"
    help        = "Run `terraform state rm` on this resource, and delete its block."
  }
}

# These still work, and are to go in a later major version.

resource "aws_elastictranscoder_*" {
  provider_below = "6.0"
  warn {
    message = "AWS is ending this service"
    help    = "Move to AWS Elemental MediaConvert."
  }
}

resource "aws_evidently_*" {
  provider_below = "6.0"
  warn {
    message = "AWS is ending this service"
    help    = "Move to the feature flags of AWS AppConfig."
  }
}

resource "aws_kinesis_analytics_application" {
  provider_below = "6.0"
  warn {
    message = "AWS is ending this service"
    help    = "Move to an `aws_kinesisanalyticsv2_application`."
  }
}

resource "aws_media_store_container|aws_media_store_container_policy" {
  provider_below = "6.0"
  warn {
    message = "AWS is ending this service"
    help    = "Move to S3 or to AWS Elemental MediaPackage."
  }
}

resource "aws_guardduty_detector|aws_guardduty_organization_configuration" {
  provider_below = "6.0"
  warn "datasources" {
    message = "provider 6 deprecates `datasources`"
    help    = "Use the `aws_guardduty_*_feature` resources."
  }
}

# What the guide leaves out, and the releases show.

resource "aws_sagemaker_endpoint_configuration" {
  provider_below = "6.0"
  default "production_variants.initial_variant_weight" { value = 1 }
  default "shadow_production_variants.initial_variant_weight" { value = 1 }
}

resource "aws_dms_endpoint" {
  report "engine_name" {
    may_replace = true
    values      = ["s3"]
    message     = "this value of `engine_name` is no longer taken"
    help        = "Use an `aws_dms_s3_endpoint`, and import the endpoint into it."
  }
}

resource "aws_elasticache_cluster" {
  report "engine" {
    values  = ["valkey"]
    message = "this value of `engine` is no longer taken"
    help    = "Use an `aws_elasticache_replication_group`."
  }
}

resource "aws_ce_cost_category" {
  provider_below = "6.0"
  references "split_charge_rule.targets" { wrap = toset(old) }
}

resource "aws_networkmanager_connect_peer" {
  provider_below = "6.0"
  references "bgp_options.peer_asn" { wrap = tonumber(old) }
  references "configuration.bgp_configurations.peer_asn" { wrap = tonumber(old) }
}

resource "aws_auditmanager_assessment" {
  to_block "roles" {}
}

# Lists that became sets.

resource "aws_guardduty_detector_feature" {
  references "additional_configuration" { now = "set" }
}

resource "aws_lakeformation_data_cells_filter" {
  references "table_data.column_wildcard.excluded_column_names" { now = "set" }
}
