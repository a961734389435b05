format = 1

required_provider "aws" {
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
  rename "min_adjustment_step" { to = "min_adjustment_magnitude" }
}

resource "aws_batch_compute_environment" {
  references "ecc_cluster_arn" { to = "ecs_cluster_arn" }
}

resource "aws_cloudfront_distribution" {
  note = "The blocks now apply in their order, so check it."
  rename "cache_behavior" { to = "ordered_cache_behavior" }
}

# A new `password_policy` block would also replace the pool's other password defaults.
resource "aws_cognito_user_pool" {
  has = ["password_policy"]
  move "admin_create_user_config.unused_account_validity_days" {
    to = "password_policy.temporary_password_validity_days"
  }
}

resource "aws_dx_gateway_association|aws_dx_gateway_association_proposal" {
  rename "vpn_gateway_id" { to = "associated_gateway_id" }
}

resource "aws_ecs_service" {
  note = "The blocks now apply in their order, so check it."
  rename "placement_strategy" { to = "ordered_placement_strategy" }
}

resource "aws_efs_file_system" {
  rename "reference_name" { to = "creation_token" }
}

resource "aws_elasticache_cluster" {
  rename "availability_zones" { to = "preferred_availability_zones" }
}

resource "aws_glue_job" {
  rename "allocated_capacity" { to = "max_capacity" }
}

resource "aws_iam_instance_profile" {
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
  rename "subnet_id" {
    to   = "subnet_ids"
    wrap = [old]
  }
}

resource "aws_redshift_cluster" {
  move "enable_logging" { to = "logging.enable" }
  move "bucket_name" { to = "logging.bucket_name" }
  move "s3_key_prefix" { to = "logging.s3_key_prefix" }
}

resource "aws_route53_record" {
  move "weight" { to = "weighted_routing_policy.weight" }
  move "failover" { to = "failover_routing_policy.type" }
}

resource "aws_route53_zone" {
  note = "An empty `vpc_id` meant a public zone. If it can be empty, make the block `dynamic`."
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
