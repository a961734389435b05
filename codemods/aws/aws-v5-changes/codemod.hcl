format = 1

provider_upgrade "aws" {
  at_least = "5.0"
}

provider "aws" {
  rename "s3_force_path_style" { to = "s3_use_path_style" }
  rename "shared_credentials_file" {
    to   = "shared_credentials_files"
    wrap = compact([old])
  }
  rename "assume_role.duration_seconds" {
    to   = "duration"
    wrap = "${old}s"
  }
  rename "assume_role_with_web_identity.duration_seconds" {
    to   = "duration"
    wrap = "${old}s"
  }
  remove "skip_get_ec2_platforms" {}
}

# The provider looks the attachment up by the new name, which the state lacks, and takes it as gone.
resource "aws_autoscaling_attachment" {
  has   = ["alb_target_group_arn"]
  state = { lb_target_group_arn = "updates" }
  rename "alb_target_group_arn" { to = "lb_target_group_arn" }
  report {
    message = "the plan creates this attachment again"
    help    = "That attaches a target group which is attached already, and changes nothing in AWS."
  }
}

resource "aws_autoscaling_group" {
  note = "In `tag`, `propagate_at_launch` is a bool. In `tags` it was a string."
  references "tags" { to = "tag" }
}

resource "aws_autoscaling_group" {
  to_block "tags" { name = "tag" }
}

resource "aws_connect_hours_of_operation" {
  references "hours_of_operation_arn" { to = "arn" }
}

data "aws_connect_hours_of_operation" {
  references "hours_of_operation_arn" { to = "arn" }
}

resource "aws_db_instance" {
  lacks = ["replicate_source_db"]
  state = { db_name = "refreshed" }
  rename "name" { to = "db_name" }
}

# A replica takes the name of its source, and `db_name` conflicts with that.
resource "aws_db_instance" {
  has = ["replicate_source_db"]
  report "name" {
    message = "`name` is now `db_name`, which conflicts with `replicate_source_db`"
    help    = "On a replica, delete it. Where only some instances are replicas, set `db_name` to null for those."
  }
  references "name" { to = "db_name" }
}

resource "aws_db_instance" {
  provider_below = "5.0"
  message        = "`id` is now the `db-…` resource ID, and its old value is in `identifier`"
  references "id" { to = "identifier" }
}

resource "aws_elasticache_replication_group" {
  state = {
    preferred_cache_cluster_azs = "updates"
    num_cache_clusters          = "refreshed"
    description                 = "refreshed"
    num_node_groups             = "refreshed"
    replicas_per_node_group     = "refreshed"
  }
  rename "availability_zones" { to = "preferred_cache_cluster_azs" }
  rename "number_cache_clusters" { to = "num_cache_clusters" }
  rename "replication_group_description" { to = "description" }
  move "cluster_mode.num_node_groups" { to = "num_node_groups" }
  move "cluster_mode.replicas_per_node_group" { to = "replicas_per_node_group" }
}

data "aws_elasticache_replication_group" {
  references "number_cache_clusters" { to = "num_cache_clusters" }
  references "replication_group_description" { to = "description" }
}

resource "aws_eip" {
  state = { domain = "refreshed" }
  # `false` gave a VPC address too, and "standard" would replace that.
  rename "vpc" {
    to     = "domain"
    values = { true = "vpc", "1" = "vpc", false = null, "0" = null }
    wrap   = coalesce(old, false) ? "vpc" : null
  }
  references "vpc" {
    to   = "domain"
    wrap = old == "vpc"
  }
}

data "aws_iam_policy_document" {
  rename "source_json" {
    to   = "source_policy_documents"
    wrap = compact([old])
  }
  rename "override_json" {
    to   = "override_policy_documents"
    wrap = compact([old])
  }
}

resource "aws_kinesis_firehose_delivery_stream" {
  has   = ["s3_configuration"]
  where = { destination = "s3" }
  state = { extended_s3_configuration = "refreshed" }
  set "destination" { value = "extended_s3" }
  rename "s3_configuration" { to = "extended_s3_configuration" }
}

resource "aws_kinesis_firehose_delivery_stream" {
  has   = ["elasticsearch_configuration"]
  state = { "elasticsearch_configuration.s3_configuration" = "refreshed" }
  move "s3_configuration" { to = "elasticsearch_configuration.s3_configuration" }
}

resource "aws_kinesis_firehose_delivery_stream" {
  has   = ["http_endpoint_configuration"]
  state = { "http_endpoint_configuration.s3_configuration" = "refreshed" }
  move "s3_configuration" { to = "http_endpoint_configuration.s3_configuration" }
}

resource "aws_kinesis_firehose_delivery_stream" {
  has   = ["opensearch_configuration"]
  state = { "opensearch_configuration.s3_configuration" = "refreshed" }
  move "s3_configuration" { to = "opensearch_configuration.s3_configuration" }
}

resource "aws_kinesis_firehose_delivery_stream" {
  has   = ["redshift_configuration"]
  state = { "redshift_configuration.s3_configuration" = "refreshed" }
  move "s3_configuration" { to = "redshift_configuration.s3_configuration" }
}

resource "aws_kinesis_firehose_delivery_stream" {
  has   = ["splunk_configuration"]
  state = { "splunk_configuration.s3_configuration" = "refreshed" }
  move "s3_configuration" { to = "splunk_configuration.s3_configuration" }
}

resource "aws_kinesis_firehose_delivery_stream" {
  state = {
    "extended_s3_configuration.buffering_interval"                         = "refreshed"
    "extended_s3_configuration.buffering_size"                             = "refreshed"
    "extended_s3_configuration.s3_backup_configuration.buffering_interval" = "refreshed"
    "extended_s3_configuration.s3_backup_configuration.buffering_size"     = "refreshed"
    "elasticsearch_configuration.s3_configuration.buffering_interval"      = "refreshed"
    "elasticsearch_configuration.s3_configuration.buffering_size"          = "refreshed"
    "http_endpoint_configuration.s3_configuration.buffering_interval"      = "refreshed"
    "http_endpoint_configuration.s3_configuration.buffering_size"          = "refreshed"
    "opensearch_configuration.s3_configuration.buffering_interval"         = "refreshed"
    "opensearch_configuration.s3_configuration.buffering_size"             = "refreshed"
    "redshift_configuration.s3_configuration.buffering_interval"           = "refreshed"
    "redshift_configuration.s3_configuration.buffering_size"               = "refreshed"
    "redshift_configuration.s3_backup_configuration.buffering_interval"    = "refreshed"
    "redshift_configuration.s3_backup_configuration.buffering_size"        = "refreshed"
    "splunk_configuration.s3_configuration.buffering_interval"             = "refreshed"
    "splunk_configuration.s3_configuration.buffering_size"                 = "refreshed"
  }
  rename "extended_s3_configuration.buffer_interval" { to = "buffering_interval" }
  rename "extended_s3_configuration.buffer_size" { to = "buffering_size" }
  rename "extended_s3_configuration.s3_backup_configuration.buffer_interval" { to = "buffering_interval" }
  rename "extended_s3_configuration.s3_backup_configuration.buffer_size" { to = "buffering_size" }
  rename "elasticsearch_configuration.s3_configuration.buffer_interval" { to = "buffering_interval" }
  rename "elasticsearch_configuration.s3_configuration.buffer_size" { to = "buffering_size" }
  rename "http_endpoint_configuration.s3_configuration.buffer_interval" { to = "buffering_interval" }
  rename "http_endpoint_configuration.s3_configuration.buffer_size" { to = "buffering_size" }
  rename "opensearch_configuration.s3_configuration.buffer_interval" { to = "buffering_interval" }
  rename "opensearch_configuration.s3_configuration.buffer_size" { to = "buffering_size" }
  rename "redshift_configuration.s3_configuration.buffer_interval" { to = "buffering_interval" }
  rename "redshift_configuration.s3_configuration.buffer_size" { to = "buffering_size" }
  rename "redshift_configuration.s3_backup_configuration.buffer_interval" { to = "buffering_interval" }
  rename "redshift_configuration.s3_backup_configuration.buffer_size" { to = "buffering_size" }
  rename "splunk_configuration.s3_configuration.buffer_interval" { to = "buffering_interval" }
  rename "splunk_configuration.s3_configuration.buffer_size" { to = "buffering_size" }
}

resource "aws_launch_configuration" {
  remove "vpc_classic_link_id" {}
  remove "vpc_classic_link_security_groups" {}
}

resource "aws_lightsail_instance" {
  references "ipv6_address" { to = "ipv6_addresses[0]" }
}

resource "aws_msk_cluster" {
  state = { "broker_node_group_info.storage_info.ebs_storage_info.volume_size" = "refreshed" }
  move "broker_node_group_info.ebs_volume_size" {
    to = "broker_node_group_info.storage_info.ebs_storage_info.volume_size"
  }
}

data "aws_subnet_ids" {
  note = "`aws_subnets` gives an empty list where `aws_subnet_ids` failed."
  rename_block { type = "aws_subnets" }
  add "filter" {
    content {
      name   = "vpc-id"
      values = [self.vpc_id]
    }
  }
  remove "vpc_id" {}
  references "ids" { wrap = toset(old) }
  references "id" { report = "It was the ID of the VPC, and is now the region. Read the VPC's ID instead." }
}

resource "aws_vpc|aws_default_vpc" {
  remove "enable_classiclink" {}
  remove "enable_classiclink_dns_support" {}
}

resource "aws_vpc_peering_connection|aws_vpc_peering_connection_accepter|aws_vpc_peering_connection_options" {
  remove "accepter.allow_classic_link_to_remote_vpc" {}
  remove "accepter.allow_vpc_to_remote_classic_link" {}
  remove "requester.allow_classic_link_to_remote_vpc" {}
  remove "requester.allow_vpc_to_remote_classic_link" {}
}

# Defaults that changed.

resource "aws_cloudwatch_event_target" {
  provider_below = "5.0"
  provider_since = "3.0"
  default "ecs_target.propagate_tags" { value = "TASK_DEFINITION" }
}

resource "aws_launch_template" {
  provider_below = "5.0"
  provider_since = "3.0"
  lacks          = ["metadata_options.instance_metadata_tags"]
  warn "metadata_options" {
    message = "`http_protocol_ipv6` and `instance_metadata_tags` no longer default to `disabled`"
    help    = "A template that exists keeps them. A new one leaves them to AWS."
  }
}

resource "aws_opensearch_domain" {
  provider_below = "5.0"
  default "engine_version" { value = "OpenSearch_1.1" }
}

# Stating the old default would fail in a bucket whose ACLs are turned off, as those of new buckets are.
resource "aws_s3_object|aws_s3_object_copy" {
  provider_below = "5.0"
  lacks          = ["acl", "grant"]
  warn {
    message = "`acl` no longer defaults to `private`"
    help    = "An object that exists keeps its ACL. Set `acl` only where the bucket still uses ACLs."
  }
}

# The default was `aurora`. AWS has since moved each such database to `aurora-mysql`, and the provider refuses the old name.
resource "aws_rds_cluster|aws_rds_cluster_instance" {
  message = "`engine` is now required, and cannot be `aurora`"
  note    = "AWS moved such databases to `aurora-mysql`. Check that the plan shows no change of `engine`, which would replace this one."
  add "engine" { value = "aurora-mysql" }
  change "engine" { replace = { aurora = "aurora-mysql" } }
}

# Meanings that changed.

resource "aws_eip" {
  report "domain" {
    values  = ["standard"]
    message = "the domain `standard` went with EC2-Classic"
    help    = "Use `vpc`."
  }
}

resource "aws_docdb_cluster|aws_neptune_cluster|aws_rds_cluster" {
  provider_below = "5.0"
  warn "snapshot_identifier" {
    message = "a change of `snapshot_identifier` now replaces the cluster"
    help    = "If its value can change, put it in `ignore_changes`."
  }
}

resource "aws_servicecatalog_product" {
  provider_below = "5.0"
  warn "provisioning_artifact_parameters" {
    message = "a change in `provisioning_artifact_parameters` now replaces the product"
    help    = "Add new versions with an `aws_servicecatalog_provisioning_artifact`."
  }
}

resource "aws_ssm_parameter" {
  provider_below = "5.0"
  warn "overwrite" {
    message = "provider 5 deprecates `overwrite`"
    help    = "Import a parameter that exists, rather than overwriting it."
  }
}

resource "aws_api_gateway_rest_api" {
  provider_below = "5.0"
  references "minimum_compression_size" {
    report = "It was a number, with -1 for none, and is now a string, which is empty for none."
  }
}

data "aws_api_gateway_rest_api" {
  provider_below = "5.0"
  references "minimum_compression_size" {
    report = "It was a number, with -1 for none, and is now a string, which is empty for none."
  }
}

# It was a bool, and is now a string.
resource "aws_elasticache_replication_group" {
  provider_below = "5.0"
  references "at_rest_encryption_enabled" { wrap = tobool(old) }
}

# Arguments that went, or moved.

resource "aws_budgets_budget" {
  has = ["cost_filters"]
  add "cost_filter" {
    for_each = self.cost_filters
    content {
      name   = each.key
      values = [each.value]
    }
  }
  remove "cost_filters" {}
}

resource "aws_ce_anomaly_subscription" {
  has = ["threshold"]
  add "threshold_expression" {
    content {
      dimension {
        key           = "ANOMALY_TOTAL_IMPACT_ABSOLUTE"
        match_options = ["GREATER_THAN_OR_EQUAL"]
        values        = [self.threshold]
      }
    }
  }
  remove "threshold" {}
}

resource "aws_connect_queue" {
  references "quick_connect_ids_associated" { to = "quick_connect_ids" }
}

resource "aws_connect_routing_profile" {
  references "queue_configs_associated" { to = "queue_configs" }
}

resource "aws_dms_endpoint" {
  remove "s3_settings.ignore_headers_row" {}
}

resource "aws_ec2_client_vpn_network_association" {
  report "security_groups" {
    message = "`security_groups` is gone"
    help    = "Set `security_group_ids` of the `aws_ec2_client_vpn_endpoint` instead."
  }
}

resource "aws_ecs_cluster" {
  state = { "*" = "refreshed" }
  add_resource "aws_ecs_cluster_capacity_providers" {
    take = {
      capacity_providers                 = "capacity_providers"
      default_capacity_provider_strategy = "default_capacity_provider_strategy"
    }
    import_id = self.name
    content {
      cluster_name = this.name
    }
  }
}

resource "aws_medialive_multiplex_program" {
  state = { "multiplex_program_settings.video_settings.statmux_settings" = "refreshed" }
  rename "multiplex_program_settings.video_settings.statemux_settings" { to = "statmux_settings" }
}

resource "aws_networkmanager_core_network" {
  state = { "*" = "refreshed" }
  add_resource "aws_networkmanager_core_network_policy_attachment" {
    take      = { policy_document = "policy_document" }
    import_id = this.id
    content {
      core_network_id = this.id
    }
  }
}

resource "aws_route" {
  state = { network_interface_id = "refreshed" }
  rename "instance_id" {
    to        = "network_interface_id"
    id_of     = "aws_instance"
    attribute = "primary_network_interface_id"
  }
}

resource "aws_route_table" {
  state = { "route.network_interface_id" = "refreshed" }
  rename "route.instance_id" {
    to        = "network_interface_id"
    id_of     = "aws_instance"
    attribute = "primary_network_interface_id"
  }
}

resource "aws_secretsmanager_secret" {
  state = { "*" = "refreshed" }
  add_resource "aws_secretsmanager_secret_rotation" {
    take      = { rotation_lambda_arn = "rotation_lambda_arn", rotation_rules = "rotation_rules" }
    reads     = ["rotation_enabled"]
    import_id = this.arn
    content {
      secret_id          = this.id
      rotate_immediately = false
    }
  }
}

data "aws_secretsmanager_secret" {
  references "rotation_enabled" { report = "Read it from the `aws_secretsmanager_secret_rotation` data source." }
  references "rotation_lambda_arn" { report = "Read it from the `aws_secretsmanager_secret_rotation` data source." }
  references "rotation_rules" { report = "Read it from the `aws_secretsmanager_secret_rotation` data source." }
}

# An excluded rule only counted its matches.
resource "aws_wafv2_web_acl" {
  state = {
    "rule.statement.managed_rule_group_statement.rule_action_override"   = "refreshed"
    "rule.statement.rule_group_reference_statement.rule_action_override" = "refreshed"
  }
  nested "rule.statement.managed_rule_group_statement" {
    nested "excluded_rule" {
      add "action_to_use" {
        content {
          count {}
        }
      }
    }
    rename "excluded_rule" { to = "rule_action_override" }
  }
  nested "rule.statement.rule_group_reference_statement" {
    nested "excluded_rule" {
      add "action_to_use" {
        content {
          count {}
        }
      }
    }
    rename "excluded_rule" { to = "rule_action_override" }
  }
}

resource "aws_wafv2_web_acl_logging_configuration" {
  report "redacted_fields.all_query_arguments" {
    message = "`all_query_arguments` can no longer be redacted"
    help    = "AWS never took it. Delete its `redacted_fields` block."
  }
  report "redacted_fields.body" {
    message = "`body` can no longer be redacted"
    help    = "AWS never took it. Delete its `redacted_fields` block."
  }
  report "redacted_fields.single_query_argument" {
    message = "`single_query_argument` can no longer be redacted"
    help    = "AWS never took it. Delete its `redacted_fields` block."
  }
}

# EC2-Classic and Macie Classic are retired.

resource "aws_db_instance|aws_elasticache_cluster" {
  remove "security_group_names" {}
}

resource "aws_redshift_cluster" {
  remove "cluster_security_groups" {}
}

resource "aws_db_security_group|aws_elasticache_security_group|aws_redshift_security_group" {
  report {
    may_replace = true
    message     = "this type went with EC2-Classic"
    help        = "Use an `aws_security_group`. Run `terraform state rm` on this one, and delete its block."
  }
}

resource "aws_macie_member_account_association|aws_macie_s3_bucket_association" {
  report {
    may_replace = true
    message     = "this type went with Macie Classic"
    help        = "Use the `aws_macie2_*` resources. Run `terraform state rm` on this one, and delete its block."
  }
}

# What the guide leaves out, and the releases show.

resource "aws_alb_listener|aws_lb_listener" {
  remove "timeouts.read" {}
}

resource "aws_dms_replication_subnet_group|aws_sesv2_dedicated_ip_pool" {
  remove "timeouts" {}
}

resource "aws_s3_bucket_lifecycle_configuration" {
  provider_below = "5.0"
  has            = ["rule.transition"]
  lacks          = ["transition_default_minimum_object_size"]
  warn {
    message = "`transition_default_minimum_object_size` is new, and by default keeps objects under 128 KB where they are"
    help    = "To go on archiving small objects, set it to `varies_by_storage_class`."
  }
}

resource "aws_s3_bucket_lifecycle_configuration" {
  change "rule.filter.object_size_greater_than" { replace = { "" = null } }
  change "rule.filter.object_size_less_than" { replace = { "" = null } }
  change "rule.noncurrent_version_expiration.newer_noncurrent_versions" { replace = { "" = null } }
  change "rule.noncurrent_version_transition.newer_noncurrent_versions" { replace = { "" = null } }
}

resource "aws_s3_bucket_lifecycle_configuration" {
  provider_below = "5.0"
  default "rule.noncurrent_version_transition.noncurrent_days" { value = 0 }
}

resource "aws_kinesis_firehose_delivery_stream" {
  report "destination" {
    values  = ["s3"]
    message = "this value of `destination` is no longer taken"
    help    = "Use `extended_s3`, with an `extended_s3_configuration` block."
  }
}

resource "aws_lakeformation_data_lake_settings" {
  report "create_database_default_permissions.permissions" {
    values  = ["CREATE_TAG"]
    message = "this value of `permissions` is no longer taken"
    help    = "Grant `CREATE_LF_TAG` instead."
  }
  report "create_table_default_permissions.permissions" {
    values  = ["CREATE_TAG"]
    message = "this value of `permissions` is no longer taken"
    help    = "Grant `CREATE_LF_TAG` instead."
  }
}

resource "aws_lakeformation_permissions" {
  report "permissions" {
    values  = ["CREATE_TAG"]
    message = "this value of `permissions` is no longer taken"
    help    = "Grant `CREATE_LF_TAG` instead."
  }
  report "permissions_with_grant_option" {
    values  = ["CREATE_TAG"]
    message = "this value of `permissions_with_grant_option` is no longer taken"
    help    = "Grant `CREATE_LF_TAG` instead."
  }
}

resource "aws_quicksight_template" {
  report "definition.filter_groups.filters.numeric_equality_filter.select_all_options" {
    values  = ["ALL_VALUES"]
    message = "this value of `select_all_options` is no longer taken"
    help    = "Use `FILTER_ALL_VALUES`."
  }
  report "definition.filter_groups.filters.numeric_range_filter.select_all_options" {
    values  = ["ALL_VALUES"]
    message = "this value of `select_all_options` is no longer taken"
    help    = "Use `FILTER_ALL_VALUES`."
  }
}

resource "aws_codeartifact_domain" {
  provider_below = "5.0"
  references "asset_size_bytes" { wrap = tonumber(old) }
}

resource "aws_dx_connection" {
  provider_below = "5.0"
  references "vlan_id" { wrap = tostring(old) }
}

data "aws_dx_connection" {
  provider_below = "5.0"
  references "vlan_id" { wrap = tostring(old) }
}

resource "aws_lambda_event_source_mapping" {
  provider_below = "5.0"
  references "queues" { wrap = toset(old) }
}

data "aws_alb_target_group|aws_lb_target_group" {
  provider_below = "5.0"
  references "deregistration_delay" { wrap = tonumber(old) }
}

data "aws_imagebuilder_image_recipe" {
  provider_below = "5.0"
  references "block_device_mapping.ebs.delete_on_termination" { wrap = old == "true" }
  references "block_device_mapping.ebs.encrypted" { wrap = old == "true" }
}

# Lists that became sets.

resource "aws_cloudtrail" {
  references "insight_selector" { now = "set" }
}

resource "aws_db_proxy" {
  references "auth" { now = "set" }
}

resource "aws_kinesis_firehose_delivery_stream" {
  references "elasticsearch_configuration.processing_configuration.processors.parameters" { now = "set" }
  references "extended_s3_configuration.processing_configuration.processors.parameters" { now = "set" }
  references "http_endpoint_configuration.processing_configuration.processors.parameters" { now = "set" }
  references "opensearch_configuration.processing_configuration.processors.parameters" { now = "set" }
  references "redshift_configuration.processing_configuration.processors.parameters" { now = "set" }
  references "splunk_configuration.processing_configuration.processors.parameters" { now = "set" }
}

resource "aws_lakeformation_permissions" {
  references "permissions" { now = "set" }
  references "permissions_with_grant_option" { now = "set" }
}

resource "aws_medialive_channel" {
  references "vpc.availability_zones" { now = "set" }
  references "vpc.security_group_ids" { now = "set" }
  references "vpc.subnet_ids" { now = "set" }
}

resource "aws_quicksight_data_set|aws_quicksight_folder" {
  references "permissions" { now = "set" }
}

resource "aws_quicksight_template" {
  references "definition.calculated_fields" { now = "set" }
  references "permissions" { now = "set" }
}

resource "aws_redshiftserverless_workgroup" {
  references "config_parameter" { now = "set" }
}

resource "aws_sesv2_configuration_set_event_destination" {
  references "event_destination.matching_event_types" { now = "set" }
}

data "aws_neptune_engine_version" {
  references "exportable_log_types" { now = "set" }
}
