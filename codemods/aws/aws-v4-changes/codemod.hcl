format = 1

# From 4.0 to 4.8 the inline settings of `aws_s3_bucket` were read-only.
provider_upgrade "aws" {
  at_least = "4.9"
}

resource "aws_elasticache_global_replication_group" {
  references "actual_engine_version" { to = "engine_version_actual" }
}

resource "aws_fsx_ontap_storage_virtual_machine" {
  state = {
    "active_directory_configuration.self_managed_active_directory_configuration.organizational_unit_distinguished_name" = "refreshed"
  }
  nested "active_directory_configuration.self_managed_active_directory_configuration" {
    rename "organizational_unit_distinguidshed_name" { to = "organizational_unit_distinguished_name" }
  }
}

# The resource `aws_s3_bucket_object` still works, and a move to its successor uploads each object again.
# Only an object that is yet to be imported can take the new type at no cost.
resource "aws_s3_bucket_object" {
  imported = true

  report {
    message = "an `import` block brings this object in under a deprecated type"
    help    = "If the import is still to be applied, write `aws_s3_object` here, in the `import` block and in each reference. If it is applied, delete the `import` block."
  }
}

data "aws_s3_bucket_object" {
  rename_block { type = "aws_s3_object" }
}

data "aws_s3_bucket_objects" {
  rename_block { type = "aws_s3_objects" }
}

resource "aws_spot_instance_request" {
  state = { instance_interruption_behavior = "refreshed" }
  rename "instance_interruption_behaviour" { to = "instance_interruption_behavior" }
}

# These were sets, which `for_each` takes, and are now lists.
data "aws_ebs_volumes|aws_network_acls|aws_network_interfaces|aws_route_tables|aws_vpc_peering_connections|aws_vpcs" {
  provider_below = "4.0"
  references "ids" { wrap = toset(old) }
}

data "aws_cognito_user_pools|aws_efs_access_points" {
  provider_below = "4.0"
  references "arns" { wrap = toset(old) }
  references "ids" { wrap = toset(old) }
}

data "aws_db_event_categories" {
  provider_below = "4.0"
  references "event_categories" { wrap = toset(old) }
}

data "aws_ec2_coip_pools" {
  provider_below = "4.0"
  references "pool_ids" { wrap = toset(old) }
}

data "aws_ec2_local_gateways|aws_ec2_local_gateway_route_tables|aws_ec2_transit_gateway_route_tables" {
  provider_below = "4.0"
  references "ids" { wrap = toset(old) }
}

data "aws_ec2_local_gateway_virtual_interface_groups" {
  provider_below = "4.0"
  references "ids" { wrap = toset(old) }
  references "local_gateway_virtual_interface_ids" { wrap = toset(old) }
}

data "aws_emr_release_labels" {
  provider_below = "4.0"
  references "release_labels" { wrap = toset(old) }
}

data "aws_ssoadmin_instances" {
  provider_below = "4.0"
  references "arns" { wrap = toset(old) }
  references "identity_store_ids" { wrap = toset(old) }
}

# An empty string turned the default off. With no argument in its place, a later run would state the default.
resource "aws_cloudwatch_event_target" {
  report "ecs_target.launch_type" {
    values  = [""]
    message = "`launch_type` can no longer be empty"
    help    = "Once the lock file has the new provider, delete the argument. It no longer has a default."
  }
}

resource "aws_cloudwatch_event_target" {
  provider_below = "4.0"
  nested "ecs_target" {
    lacks = ["launch_type"]
    default "launch_type" { value = "EC2" }
  }
}

# Meanings that changed.

data "aws_cognito_user_pools|aws_db_event_categories|aws_ebs_volumes|aws_ec2_coip_pools|aws_ec2_local_gateway_route_tables|aws_ec2_local_gateway_virtual_interface_groups|aws_ec2_local_gateways|aws_ec2_transit_gateway_route_tables|aws_efs_access_points|aws_emr_release_labels|aws_inspector_rules_packages|aws_ip_ranges|aws_network_acls|aws_route_tables|aws_security_groups|aws_ssoadmin_instances|aws_vpc_peering_connections|aws_vpcs" {
  provider_below = "4.0"
  warn {
    message = "this no longer fails where nothing matches"
    help    = "Add a `postcondition` if an empty result must stop the plan."
  }
}

# Stating the argument would itself be a change in the next plan.
resource "aws_instance" {
  provider_below = "4.0"
  lacks          = ["user_data_replace_on_change"]
  warn "user_data" {
    message = "a new `user_data` now restarts the instance and does not replace it, so the script does not run"
    help    = "To go on replacing it, set `user_data_replace_on_change = true`."
  }
  warn "user_data_base64" {
    message = "a new `user_data_base64` now restarts the instance and does not replace it, so the script does not run"
    help    = "To go on replacing it, set `user_data_replace_on_change = true`."
  }
}

provider "aws" {
  provider_below = "4.0"
  warn "profile" {
    message = "a `profile` with no credentials is now an error"
    help    = "The provider no longer falls back on the environment. Check that the profile exists wherever this runs."
  }
}

data "aws_cloudwatch_log_group" {
  provider_below = "4.0"
  references "arn" {
    report = "It no longer ends with `:*`. Add that where a policy or a CloudTrail needs the log streams."
  }
}

# The provider ignored the block, and now refuses it.
resource "aws_batch_compute_environment" {
  where          = { type = "UNMANAGED" }
  provider_below = "4.0"
  remove "compute_resources" {}
}

resource "aws_elasticache_cluster" {
  lacks = ["engine", "replication_group_id"]
  report {
    message = "one of `engine` and `replication_group_id` is now required"
    help    = "Set the one that `terraform state show` prints."
  }
}

resource "aws_lb_target_group|aws_alb_target_group" {
  provider_below = "4.0"
  where          = { protocol = "TCP|UDP|TCP_UDP" }
  nested "stickiness" {
    where = { type = "lb_cookie", enabled = "false" }
    set "type" { value = "source_ip" }
  }
}

# It was a bool, and is now a string.
resource "aws_elasticache_replication_group" {
  provider_below = "4.0"
  references "auto_minor_version_upgrade" { wrap = tobool(old) }
}

resource "aws_secretsmanager_secret_rotation" {
  remove "tags" {}
}

# What the guide leaves out, and the releases show.

resource "aws_db_snapshot" {
  rename "timeouts.read" { to = "create" }
}

resource "aws_connect_contact_flow|aws_connect_hours_of_operation" {
  remove "timeouts" {}
}

resource "aws_elasticsearch_domain_saml_options" {
  provider_below = "4.0"
  default "saml_options.subject_key" { value = "NameID" }
}

resource "aws_default_subnet" {
  provider_below = "4.0"
  lacks          = ["map_public_ip_on_launch"]
  message        = "`map_public_ip_on_launch` now defaults to `true`, where it kept the value that AWS had"
  note           = "Write the `map_public_ip_on_launch` that it has, in place of `ignore_changes`."
  ignore_changes "map_public_ip_on_launch" {}
}

resource "aws_default_vpc" {
  provider_below = "4.0"
  lacks          = ["enable_dns_hostnames"]
  message        = "`enable_dns_hostnames` now defaults to `true`, where it kept the value that AWS had"
  note           = "Write the `enable_dns_hostnames` that it has, in place of `ignore_changes`."
  ignore_changes "enable_dns_hostnames" {}
}

resource "aws_default_subnet" {
  provider_below = "4.0"
  lacks          = ["assign_ipv6_address_on_creation"]
  message        = "`assign_ipv6_address_on_creation` now defaults to `false`, where it kept the value that AWS had"
  note           = "Write the `assign_ipv6_address_on_creation` that it has, in place of `ignore_changes`."
  ignore_changes "assign_ipv6_address_on_creation" {}
}

resource "aws_default_vpc" {
  provider_below = "4.0"
  lacks          = ["assign_generated_ipv6_cidr_block"]
  message        = "`assign_generated_ipv6_cidr_block` now defaults to `false`, where it kept the value that AWS had"
  note           = "Write the `assign_generated_ipv6_cidr_block` that it has, in place of `ignore_changes`."
  ignore_changes "assign_generated_ipv6_cidr_block" {}
}

resource "aws_securityhub_account" {
  provider_below = "4.0"
  lacks          = ["control_finding_generator"]
  message        = "`control_finding_generator` is new, and defaults to `SECURITY_CONTROL`"
  note           = "Write the `control_finding_generator` that it has, in place of `ignore_changes`."
  ignore_changes "control_finding_generator" {}
}

resource "aws_lakeformation_data_lake_settings" {
  report "create_database_default_permissions.permissions" {
    values  = ["ALTER_TAG", "DELETE_TAG", "DESCRIBE_TAG", "ASSOCIATE_TAG"]
    message = "this value of `permissions` is no longer taken"
    help    = "Grant `ALTER`, `DROP`, `DESCRIBE` or `ASSOCIATE` on an `lf_tag` instead."
  }
  report "create_table_default_permissions.permissions" {
    values  = ["ALTER_TAG", "DELETE_TAG", "DESCRIBE_TAG", "ASSOCIATE_TAG"]
    message = "this value of `permissions` is no longer taken"
    help    = "Grant `ALTER`, `DROP`, `DESCRIBE` or `ASSOCIATE` on an `lf_tag` instead."
  }
}

resource "aws_lakeformation_permissions" {
  report "permissions" {
    values  = ["ALTER_TAG", "DELETE_TAG", "DESCRIBE_TAG", "ASSOCIATE_TAG"]
    message = "this value of `permissions` is no longer taken"
    help    = "Grant `ALTER`, `DROP`, `DESCRIBE` or `ASSOCIATE` on an `lf_tag` instead."
  }
  report "permissions_with_grant_option" {
    values  = ["ALTER_TAG", "DELETE_TAG", "DESCRIBE_TAG", "ASSOCIATE_TAG"]
    message = "this value of `permissions_with_grant_option` is no longer taken"
    help    = "Grant `ALTER`, `DROP`, `DESCRIBE` or `ASSOCIATE` on an `lf_tag` instead."
  }
}

resource "aws_macie2_member" {
  change "invitation_disable_email_notification" { replace = { "" = null } }
}

resource "aws_network_acl_rule" {
  change "icmp_code" { replace = { "" = null } }
  change "icmp_type" { replace = { "" = null } }
}

resource "aws_cloudwatch_event_target" {
  provider_below = "4.0"
  references "http_target.path_parameter_values" { wrap = toset(old) }
}

resource "aws_ec2_client_vpn_endpoint" {
  provider_below = "4.0"
  references "dns_servers" { wrap = toset(old) }
}

resource "aws_default_vpc_dhcp_options" {
  provider_below = "4.0"
  references "netbios_name_servers" { report = "It was a list, and is now one string with commas." }
}

# Lists that became sets.

resource "aws_ec2_client_vpn_endpoint" {
  references "authentication_options" { now = "set" }
}

resource "aws_gamelift_fleet" {
  references "ec2_inbound_permission" { now = "set" }
}

resource "aws_iam_openid_connect_provider" {
  references "client_id_list" { now = "set" }
}
