format = 1

provider_upgrade "aws" {
  at_least = "3.0"
}

provider "aws" {
  rename "endpoints.kinesis_analytics" { to = "kinesisanalytics" }
  rename "endpoints.r53" { to = "route53" }
}

resource "aws_acm_certificate" {
  provider_below = "3.0"
  lacks          = ["subject_alternative_names"]
  references "domain_validation_options" { wrap = tolist(old) }
}

resource "aws_acm_certificate" {
  provider_below = "3.0"
  has            = ["subject_alternative_names"]
  references "domain_validation_options" {
    report = "It is now a set, in no fixed order. Use `for_each` over it, with `moved` blocks for the records."
  }
}

resource "aws_appautoscaling_policy" {
  state = {
    "step_scaling_policy_configuration.adjustment_type"          = "refreshed"
    "step_scaling_policy_configuration.cooldown"                 = "refreshed"
    "step_scaling_policy_configuration.metric_aggregation_type"  = "refreshed"
    "step_scaling_policy_configuration.min_adjustment_magnitude" = "refreshed"
    "step_scaling_policy_configuration.step_adjustment"          = "refreshed"
  }
  move "adjustment_type" { to = "step_scaling_policy_configuration.adjustment_type" }
  move "cooldown" { to = "step_scaling_policy_configuration.cooldown" }
  move "metric_aggregation_type" { to = "step_scaling_policy_configuration.metric_aggregation_type" }
  move "min_adjustment_magnitude" { to = "step_scaling_policy_configuration.min_adjustment_magnitude" }
  move "step_adjustment" { to = "step_scaling_policy_configuration.step_adjustment" }
}

resource "aws_autoscaling_group" {
  has     = ["vpc_zone_identifier"]
  message = "`availability_zones` conflicts with `vpc_zone_identifier`"
  note    = "The subnets now decide the zones, so `vpc_zone_identifier` must not be empty."

  # Later modules set both to values of which one is null, and that is valid.
  provider_below = "3.0"
  remove "availability_zones" {}
}

resource "aws_autoscaling_policy" {
  state = { min_adjustment_magnitude = "refreshed" }
  rename "min_adjustment_step" { to = "min_adjustment_magnitude" }
}

resource "aws_batch_compute_environment" {
  references "ecc_cluster_arn" { to = "ecs_cluster_arn" }
}

resource "aws_cloudfront_distribution" {
  note  = "The blocks now apply in their order, so check it."
  state = { ordered_cache_behavior = "refreshed" }
  rename "cache_behavior" { to = "ordered_cache_behavior" }
}

# A new `password_policy` block would also replace the pool's other password defaults.
resource "aws_cognito_user_pool" {
  has   = ["password_policy"]
  state = { "password_policy.temporary_password_validity_days" = "refreshed" }
  move "admin_create_user_config.unused_account_validity_days" {
    to = "password_policy.temporary_password_validity_days"
  }
}

resource "aws_dx_gateway_association|aws_dx_gateway_association_proposal" {
  state = { associated_gateway_id = "refreshed" }
  rename "vpn_gateway_id" { to = "associated_gateway_id" }
}

resource "aws_ecs_service" {
  note  = "The blocks now apply in their order, so check it."
  state = { ordered_placement_strategy = "refreshed" }
  rename "placement_strategy" { to = "ordered_placement_strategy" }
}

resource "aws_efs_file_system" {
  state = { creation_token = "refreshed" }
  rename "reference_name" { to = "creation_token" }
}

resource "aws_elasticache_cluster" {
  state = { preferred_availability_zones = "updates" }
  rename "availability_zones" { to = "preferred_availability_zones" }
}

resource "aws_glue_job" {
  state = { max_capacity = "refreshed" }
  rename "allocated_capacity" { to = "max_capacity" }
}

resource "aws_iam_instance_profile" {
  state = { role = "refreshed" }
  rename "roles" {
    to   = "role"
    wrap = one(old)
  }
  references "roles" {
    to   = "role"
    wrap = [old]
  }
}

resource "aws_instance|aws_spot_instance_request" {
  references "network_interface_id" { to = "primary_network_interface_id" }
}

resource "aws_lb_listener_rule|aws_alb_listener_rule" {
  state = { "condition.host_header.values" = "refreshed", "condition.path_pattern.values" = "refreshed" }
  nested "condition" {
    where = { field = "host-header" }
    move "values" { to = "host_header.values" }
    remove "field" {}
  }
  nested "condition" {
    where = { field = "path-pattern" }
    move "values" { to = "path_pattern.values" }
    remove "field" {}
  }
}

resource "aws_network_acl" {
  state = { subnet_ids = "refreshed" }
  rename "subnet_id" {
    to   = "subnet_ids"
    wrap = [old]
  }
}

resource "aws_redshift_cluster" {
  state = {
    "logging.enable"        = "refreshed"
    "logging.bucket_name"   = "refreshed"
    "logging.s3_key_prefix" = "refreshed"
  }
  move "enable_logging" { to = "logging.enable" }
  move "bucket_name" { to = "logging.bucket_name" }
  move "s3_key_prefix" { to = "logging.s3_key_prefix" }
}

resource "aws_route53_record" {
  state = { "weighted_routing_policy.weight" = "refreshed", "failover_routing_policy.type" = "refreshed" }
  move "weight" { to = "weighted_routing_policy.weight" }
  move "failover" { to = "failover_routing_policy.type" }
}

resource "aws_route53_zone" {
  note  = "An empty `vpc_id` meant a public zone. If it can be empty, make the block `dynamic`."
  state = { "vpc.vpc_id" = "refreshed", "vpc.vpc_region" = "refreshed" }
  move "vpc_id" { to = "vpc.vpc_id" }
  move "vpc_region" { to = "vpc.vpc_region" }
}

resource "aws_route53_zone" {
  provider_below = "3.0"
  references "name" { report = "It no longer ends with a dot. That matters unless it goes into a record's name." }
}

data "aws_route53_zone" {
  provider_below = "3.0"
  references "name" { report = "It no longer ends with a dot. That matters unless it goes into a record's name." }
}

resource "aws_wafregional_byte_match_set" {
  state = { byte_match_tuples = "refreshed" }
  rename "byte_match_tuple" { to = "byte_match_tuples" }
}

data "aws_availability_zones" {
  rename "blacklisted_names" { to = "exclude_names" }
  rename "blacklisted_zone_ids" { to = "exclude_zone_ids" }
}

data "aws_iam_role" {
  rename "role_name" { to = "name" }
  references "role_id" { to = "unique_id" }
}

data "aws_lambda_invocation" {
  references "result_map" {
    to   = "result"
    wrap = tomap(jsondecode(old))
  }
}

data "aws_region" {
  remove "current" {}
}

# Defaults that changed.

resource "aws_rds_cluster" {
  provider_below = "3.0"
  default "scaling_configuration.min_capacity" { value = 2 }
}

resource "aws_msk_cluster" {
  provider_below = "3.0"
  default "encryption_info.encryption_in_transit.client_broker" { value = "TLS_PLAINTEXT" }
}

resource "aws_elastictranscoder_preset" {
  provider_below = "3.0"
  default "video.max_frame_rate" { value = "30" }
}

resource "aws_launch_template" {
  provider_below = "3.0"
  default "network_interfaces.delete_on_termination" { value = false }
}

resource "aws_api_gateway_method_settings" {
  provider_below = "3.0"
  nested "settings" {
    lacks = ["throttling_burst_limit"]
    report {
      message = "with no `throttling_burst_limit`, the limit is now turned off"
      help    = "Set it to the value that `terraform state show` prints, or to -1."
    }
  }
  nested "settings" {
    lacks = ["throttling_rate_limit"]
    report {
      message = "with no `throttling_rate_limit`, the limit is now turned off"
      help    = "Set it to the value that `terraform state show` prints, or to -1."
    }
  }
}

resource "aws_spot_fleet_request" {
  provider_below = "3.0"
  lacks          = ["valid_until"]
  warn {
    message = "with no `valid_until`, a new request no longer ends after 24 hours"
    help    = "Set `valid_until` if it must end."
  }
}

# Meanings that changed.

data "aws_launch_template" {
  provider_below = "3.0"
  warn {
    message = "this now fails where there is no such template"
    help    = "If it can be missing, give the block a `count`."
  }
}

resource "aws_autoscaling_attachment" {
  provider_below = "3.0"
  report {
    may_replace = true
    message     = "on provider 3 and 4 the group detaches what this attaches"
    help        = "Put `load_balancers` and `target_group_arns` in the `ignore_changes` of the group."
  }
}

resource "aws_cloudwatch_log_group" {
  provider_below = "3.0"
  references "arn" {
    report = "It no longer ends with `:*`. Add that where a policy or a CloudTrail needs the log streams."
  }
}

resource "aws_route53_resolver_rule" {
  provider_below = "3.0"
  references "domain_name" { report = "It no longer ends with a dot. Add one where that matters." }
}

data "aws_route53_resolver_rule" {
  provider_below = "3.0"
  references "domain_name" { report = "It no longer ends with a dot. Add one where that matters." }
}

resource "aws_cloudfront_distribution" {
  references "active_trusted_signers" { to = "trusted_signers[0]" }
}

resource "aws_acm_certificate|aws_iam_server_certificate" {
  provider_below = "3.0"
  warn "private_key" {
    message = "the state held a hash of `private_key`, and now holds the key itself"
    help    = "Protect the state. The first plan may show a change that only updates it."
  }
}

resource "aws_sns_platform_application" {
  provider_below = "3.0"
  warn "platform_credential" {
    message = "the state held a hash of `platform_credential`, and now holds the value itself"
    help    = "Protect the state. The first plan shows a change that only updates it."
  }
}

resource "aws_codepipeline" {
  provider_below = "3.0"
  nested "stage.action" {
    where = { provider = "GitHub" }
    lacks = ["configuration.OAuthToken"]
    report {
      message = "the provider no longer reads `GITHUB_TOKEN`"
      help    = "Set `OAuthToken` in the `configuration` of this action."
    }
  }
}

resource "aws_ebs_volume" {
  provider_below = "3.0"
  where_not      = { type = "io1|io2|gp3" }
  report "iops" {
    message = "`iops` was ignored for this type of volume, and is now refused"
    help    = "Delete it, unless it is 0 or null."
  }
}

resource "aws_instance" {
  provider_below = "3.0"
  nested "ebs_block_device" {
    where_not = { volume_type = "io1|io2|gp3" }
    report "iops" {
      message = "`iops` was ignored for this type of volume, and is now refused"
      help    = "Delete it, unless it is 0 or null."
    }
  }
  nested "root_block_device" {
    where_not = { volume_type = "io1|io2|gp3" }
    report "iops" {
      message = "`iops` was ignored for this type of volume, and is now refused"
      help    = "Delete it, unless it is 0 or null."
    }
  }
}

resource "aws_s3_bucket_metric" {
  lacks = ["filter.prefix", "filter.tags", "filter.access_point"]
  remove "filter" {}
}

resource "aws_s3_bucket" {
  provider_below = "3.0"
  warn "region" {
    message = "`region` was the bucket's own, and provider 3 to 5 do not let it be set"
    help    = "Delete it, and give the bucket a `provider` for that region. On provider 6 it may stay."
  }
}

# Arguments that moved, or that a person must replace.

resource "aws_emr_cluster" {
  lacks = ["core_instance_count"]
  state = {
    "master_instance_group.instance_type" = "refreshed"
    "core_instance_group.instance_type"   = "refreshed"
  }
  move "master_instance_type" { to = "master_instance_group.instance_type" }
  move "core_instance_type" { to = "core_instance_group.instance_type" }
}

resource "aws_emr_cluster" {
  report "core_instance_count" {
    message = "`core_instance_count` is now the `instance_count` of `core_instance_group`"
    help    = "The old count took in the master, and the new one does not. Move the two instance types with it."
  }
  report "instance_group" {
    message = "`instance_group` is gone"
    help    = "Use `master_instance_group` and `core_instance_group`, and an `aws_emr_instance_group` for each task group."
  }
}

resource "aws_iam_access_key" {
  references "ses_smtp_password" { report = "Use `ses_smtp_password_v4`, which is another password." }
}

resource "aws_ssm_maintenance_window_task" {
  where = { task_type = "RUN_COMMAND" }
  state = {
    "task_invocation_parameters.run_command_parameters.output_s3_bucket"     = "refreshed"
    "task_invocation_parameters.run_command_parameters.output_s3_key_prefix" = "refreshed"
    "task_invocation_parameters.run_command_parameters.parameter"            = "refreshed"
  }
  move "logging_info.s3_bucket_name" { to = "task_invocation_parameters.run_command_parameters.output_s3_bucket" }
  move "logging_info.s3_bucket_prefix" { to = "task_invocation_parameters.run_command_parameters.output_s3_key_prefix" }
  move "task_parameters" { to = "task_invocation_parameters.run_command_parameters.parameter" }
  remove "logging_info" {}
}

resource "aws_qldb_ledger" {
  provider_below = "3.0"
  default "permissions_mode" { value = "ALLOW_ALL" }
}

resource "aws_dx_lag" {
  remove "number_of_connections" {}
}
