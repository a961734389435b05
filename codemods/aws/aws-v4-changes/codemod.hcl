format = 1

# From 4.0 to 4.8 the inline settings of `aws_s3_bucket` were read-only.
required_provider "aws" {
  at_least = "4.9"
}

resource "aws_elasticache_global_replication_group" {
  references "actual_engine_version" { to = "engine_version_actual" }
}

resource "aws_fsx_ontap_storage_virtual_machine" {
  nested "active_directory_configuration.self_managed_active_directory_configuration" {
    rename "organizational_unit_distinguidshed_name" { to = "organizational_unit_distinguished_name" }
  }
}

# The provider cannot move state between these two types, so the object is imported anew.
resource "aws_s3_bucket_object" {
  rename_block {
    type      = "aws_s3_object"
    import_id = "${self.bucket}/${self.key}"
  }
}

data "aws_s3_bucket_object" {
  rename_block { type = "aws_s3_object" }
}

data "aws_s3_bucket_objects" {
  rename_block { type = "aws_s3_objects" }
}

resource "aws_spot_instance_request" {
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

# An empty string meant "not set", and is now refused.

resource "aws_default_network_acl|aws_network_acl" {
  change "egress.cidr_block" {
    values = { "" = null }
    others = "keep"
  }
  change "egress.ipv6_cidr_block" {
    values = { "" = null }
    others = "keep"
  }
  change "ingress.cidr_block" {
    values = { "" = null }
    others = "keep"
  }
  change "ingress.ipv6_cidr_block" {
    values = { "" = null }
    others = "keep"
  }
}

resource "aws_default_route_table|aws_route_table" {
  change "route.cidr_block" {
    values = { "" = null }
    others = "keep"
  }
  change "route.ipv6_cidr_block" {
    values = { "" = null }
    others = "keep"
  }
}

resource "aws_default_vpc|aws_vpc|aws_vpc_ipv6_cidr_block_association" {
  change "ipv6_cidr_block" {
    values = { "" = null }
    others = "keep"
  }
}

resource "aws_efs_mount_target" {
  change "ip_address" {
    values = { "" = null }
    others = "keep"
  }
}

resource "aws_elasticsearch_domain" {
  change "ebs_options.volume_type" {
    values = { "" = null }
    others = "keep"
  }
}

resource "aws_instance|aws_spot_instance_request" {
  change "private_ip" {
    values = { "" = null }
    others = "keep"
  }
}

resource "aws_route" {
  change "destination_cidr_block" {
    values = { "" = null }
    others = "keep"
  }
  change "destination_ipv6_cidr_block" {
    values = { "" = null }
    others = "keep"
  }
}

# Here an empty string turned the default off. A null must stay in its place, or the default would be stated.
resource "aws_cloudwatch_event_target" {
  provider_below = "4.0"
  nested "ecs_target" {
    lacks = ["launch_type"]
    default "launch_type" { value = "EC2" }
  }
  change "ecs_target.launch_type" {
    values = { "" = (null) }
    others = "keep"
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
  warn {
    message = "`map_public_ip_on_launch` now defaults to `true`, where it kept the value that AWS had"
    help    = "If it was turned off outside Terraform, set it to `false`."
  }
}

resource "aws_default_vpc" {
  provider_below = "4.0"
  lacks          = ["enable_dns_hostnames"]
  warn {
    message = "`enable_dns_hostnames` now defaults to `true`, where it kept the value that AWS had"
    help    = "If it was turned off outside Terraform, set it to `false`."
  }
}

resource "aws_default_subnet" {
  provider_below = "4.0"
  lacks          = ["assign_ipv6_address_on_creation"]
  warn {
    message = "`assign_ipv6_address_on_creation` now defaults to `false`, where it kept the value that AWS had"
    help    = "If it was turned on outside Terraform, set it to `true`."
  }
}

resource "aws_default_vpc" {
  provider_below = "4.0"
  lacks          = ["assign_generated_ipv6_cidr_block"]
  warn {
    message = "`assign_generated_ipv6_cidr_block` now defaults to `false`, where it kept the value that AWS had"
    help    = "If the VPC has such a block, set it to `true`."
  }
}

resource "aws_securityhub_account" {
  provider_below = "4.0"
  lacks          = ["control_finding_generator"]
  warn {
    message = "`control_finding_generator` is new, and defaults to `SECURITY_CONTROL`"
    help    = "An account that was set up before 2023 may have `STANDARD_CONTROL`. Set that to keep it."
  }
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
  change "invitation_disable_email_notification" {
    values = { "" = null }
    others = "keep"
  }
}

resource "aws_network_acl_rule" {
  change "icmp_code" {
    values = { "" = null }
    others = "keep"
  }
  change "icmp_type" {
    values = { "" = null }
    others = "keep"
  }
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

# More arguments that no longer take an empty string for none.

resource "aws_acm_certificate" {
  change "validation_method" {
    values = { "" = null }
    others = "keep"
  }
}

resource "aws_acmpca_certificate_authority" {
  change "revocation_configuration.crl_configuration.s3_bucket_name" {
    values = { "" = null }
    others = "keep"
  }
}

resource "aws_appmesh_gateway_route|aws_appmesh_route" {
  change "spec.http2_route.match.prefix" {
    values = { "" = null }
    others = "keep"
  }
  change "spec.http_route.match.prefix" {
    values = { "" = null }
    others = "keep"
  }
}

resource "aws_cloudwatch_event_bus_policy|aws_cloudwatch_event_permission|aws_cloudwatch_event_rule" {
  change "event_bus_name" {
    values = { "" = null }
    others = "keep"
  }
}

resource "aws_cloudwatch_event_target" {
  change "event_bus_name" {
    values = { "" = null }
    others = "keep"
  }
  change "redshift_target.db_user" {
    values = { "" = null }
    others = "keep"
  }
  change "redshift_target.sql" {
    values = { "" = null }
    others = "keep"
  }
  change "redshift_target.statement_name" {
    values = { "" = null }
    others = "keep"
  }
}

resource "aws_cloudwatch_log_subscription_filter" {
  change "distribution" {
    values = { "" = null }
    others = "keep"
  }
}

resource "aws_cognito_user_pool_client" {
  change "analytics_configuration.application_arn" {
    values = { "" = null }
    others = "keep"
  }
  change "analytics_configuration.role_arn" {
    values = { "" = null }
    others = "keep"
  }
}

resource "aws_config_config_rule" {
  change "source.source_detail.event_source" {
    values = { "" = null }
    others = "keep"
  }
  change "source.source_detail.message_type" {
    values = { "" = null }
    others = "keep"
  }
}

resource "aws_customer_gateway" {
  change "ip_address" {
    values = { "" = null }
    others = "keep"
  }
}

resource "aws_dlm_lifecycle_policy" {
  change "policy_details.resource_types" {
    values = { "" = null }
    others = "keep"
  }
}

resource "aws_ebs_snapshot_import" {
  change "client_data.upload_end" {
    values = { "" = null }
    others = "keep"
  }
  change "client_data.upload_start" {
    values = { "" = null }
    others = "keep"
  }
}

resource "aws_ec2_fleet" {
  change "launch_template_config.launch_template_specification.launch_template_name" {
    values = { "" = null }
    others = "keep"
  }
}

resource "aws_ecs_service" {
  change "propagate_tags" {
    values = { "" = null }
    others = "keep"
  }
}

resource "aws_elasticache_replication_group" {
  change "replication_group_description" {
    values = { "" = null }
    others = "keep"
  }
}

resource "aws_elasticache_user" {
  change "passwords" {
    values = { "" = null }
    others = "keep"
  }
}

resource "aws_elastictranscoder_preset" {
  change "audio.audio_packing_mode" {
    values = { "" = null }
    others = "keep"
  }
  change "audio.channels" {
    values = { "" = null }
    others = "keep"
  }
  change "audio.codec" {
    values = { "" = null }
    others = "keep"
  }
  change "audio.sample_rate" {
    values = { "" = null }
    others = "keep"
  }
  change "audio_codec_options.bit_depth" {
    values = { "" = null }
    others = "keep"
  }
  change "audio_codec_options.bit_order" {
    values = { "" = null }
    others = "keep"
  }
  change "audio_codec_options.profile" {
    values = { "" = null }
    others = "keep"
  }
  change "audio_codec_options.signed" {
    values = { "" = null }
    others = "keep"
  }
  change "thumbnails.aspect_ratio" {
    values = { "" = null }
    others = "keep"
  }
  change "thumbnails.format" {
    values = { "" = null }
    others = "keep"
  }
  change "thumbnails.padding_policy" {
    values = { "" = null }
    others = "keep"
  }
  change "thumbnails.sizing_policy" {
    values = { "" = null }
    others = "keep"
  }
  change "type" {
    values = { "" = null }
    others = "keep"
  }
  change "video.aspect_ratio" {
    values = { "" = null }
    others = "keep"
  }
  change "video.codec" {
    values = { "" = null }
    others = "keep"
  }
  change "video.display_aspect_ratio" {
    values = { "" = null }
    others = "keep"
  }
  change "video.fixed_gop" {
    values = { "" = null }
    others = "keep"
  }
  change "video.frame_rate" {
    values = { "" = null }
    others = "keep"
  }
  change "video.max_frame_rate" {
    values = { "" = null }
    others = "keep"
  }
  change "video.padding_policy" {
    values = { "" = null }
    others = "keep"
  }
  change "video.sizing_policy" {
    values = { "" = null }
    others = "keep"
  }
  change "video_watermarks.horizontal_align" {
    values = { "" = null }
    others = "keep"
  }
  change "video_watermarks.id" {
    values = { "" = null }
    others = "keep"
  }
  change "video_watermarks.sizing_policy" {
    values = { "" = null }
    others = "keep"
  }
  change "video_watermarks.target" {
    values = { "" = null }
    others = "keep"
  }
  change "video_watermarks.vertical_align" {
    values = { "" = null }
    others = "keep"
  }
}

resource "aws_imagebuilder_image_recipe" {
  change "block_device_mapping.ebs.kms_key_id" {
    values = { "" = null }
    others = "keep"
  }
  change "block_device_mapping.ebs.snapshot_id" {
    values = { "" = null }
    others = "keep"
  }
}

resource "aws_instance|aws_spot_instance_request" {
  change "credit_specification.cpu_credits" {
    values = { "" = null }
    others = "keep"
  }
}

resource "aws_macie2_classification_job" {
  change "s3_job_definition.scoping.excludes.and.tag_scope_term.key" {
    values = { "" = null }
    others = "keep"
  }
  change "s3_job_definition.scoping.includes.and.tag_scope_term.key" {
    values = { "" = null }
    others = "keep"
  }
  change "s3_job_definition.scoping.includes.and.tag_scope_term.target" {
    values = { "" = null }
    others = "keep"
  }
}

resource "aws_network_acl" {
  change "egress.protocol" {
    values = { "" = null }
    others = "keep"
  }
  change "ingress.protocol" {
    values = { "" = null }
    others = "keep"
  }
}

resource "aws_redshift_cluster" {
  change "owner_account" {
    values = { "" = null }
    others = "keep"
  }
}

resource "aws_redshift_event_subscription" {
  change "event_categories" {
    values = { "" = null }
    others = "keep"
  }
  change "severity" {
    values = { "" = null }
    others = "keep"
  }
  change "source_type" {
    values = { "" = null }
    others = "keep"
  }
}

resource "aws_security_group_rule" {
  change "prefix_list_ids" {
    values = { "" = null }
    others = "keep"
  }
}

resource "aws_ssm_association" {
  change "association_name" {
    values = { "" = null }
    others = "keep"
  }
  change "automation_target_parameter_name" {
    values = { "" = null }
    others = "keep"
  }
  change "document_version" {
    values = { "" = null }
    others = "keep"
  }
  change "schedule_expression" {
    values = { "" = null }
    others = "keep"
  }
}

resource "aws_vpn_connection" {
  change "tunnel1_ike_versions" {
    values = { "" = null }
    others = "keep"
  }
  change "tunnel1_phase1_encryption_algorithms" {
    values = { "" = null }
    others = "keep"
  }
  change "tunnel1_phase1_integrity_algorithms" {
    values = { "" = null }
    others = "keep"
  }
  change "tunnel1_phase2_encryption_algorithms" {
    values = { "" = null }
    others = "keep"
  }
  change "tunnel1_phase2_integrity_algorithms" {
    values = { "" = null }
    others = "keep"
  }
  change "tunnel2_ike_versions" {
    values = { "" = null }
    others = "keep"
  }
  change "tunnel2_phase1_encryption_algorithms" {
    values = { "" = null }
    others = "keep"
  }
  change "tunnel2_phase1_integrity_algorithms" {
    values = { "" = null }
    others = "keep"
  }
  change "tunnel2_phase2_encryption_algorithms" {
    values = { "" = null }
    others = "keep"
  }
  change "tunnel2_phase2_integrity_algorithms" {
    values = { "" = null }
    others = "keep"
  }
}

data "aws_db_event_categories" {
  change "source_type" {
    values = { "" = null }
    others = "keep"
  }
}

data "aws_globalaccelerator_accelerator" {
  change "arn" {
    values = { "" = null }
    others = "keep"
  }
}

# Values that are now case-sensitive.

resource "aws_acm_certificate" {
  change "validation_method" { spellings = ["EMAIL", "DNS"] }
}

resource "aws_cloudwatch_log_subscription_filter" {
  change "distribution" { spellings = ["Random", "ByLogStream"] }
}

resource "aws_config_config_rule" {
  change "source.source_detail.event_source" { spellings = ["aws.config"] }
  change "source.source_detail.message_type" {
    spellings = [
      "ConfigurationItemChangeNotification", "ConfigurationSnapshotDeliveryCompleted", "ScheduledNotification",
      "OversizedConfigurationItemChangeNotification",
    ]
  }
}

resource "aws_dlm_lifecycle_policy" {
  change "policy_details.resource_types" { spellings = ["VOLUME", "INSTANCE"] }
}

resource "aws_elastictranscoder_preset" {
  change "audio.audio_packing_mode" {
    spellings = [
      "SingleTrack", "OneChannelPerTrack", "OneChannelPerTrackWithMosTo8Tracks",
    ]
  }
  change "audio.channels" { spellings = ["auto"] }
  change "audio.codec" { spellings = ["AAC", "flac", "mp2", "mp3", "pcm", "vorbis"] }
  change "audio.sample_rate" { spellings = ["auto"] }
  change "audio_codec_options.bit_order" { spellings = ["LittleEndian"] }
  change "audio_codec_options.profile" { spellings = ["auto", "AAC-LC", "HE-AAC", "HE-AACv2"] }
  change "audio_codec_options.signed" { spellings = ["Signed", "Unsigned"] }
  change "container" { case = "lower" }
  change "thumbnails.aspect_ratio" { spellings = ["auto"] }
  change "thumbnails.format" { spellings = ["jpg", "png"] }
  change "thumbnails.padding_policy" { spellings = ["Pad", "NoPad"] }
  change "thumbnails.sizing_policy" {
    spellings = [
      "Fit", "Fill", "Stretch", "Keep", "ShrinkToFit", "ShrinkToFill",
    ]
  }
  change "type" { spellings = ["Custom", "System"] }
  change "video.aspect_ratio" { spellings = ["auto"] }
  change "video.codec" { spellings = ["gif", "H.264", "mpeg2", "vp8", "vp9"] }
  change "video.display_aspect_ratio" { spellings = ["auto"] }
  change "video.fixed_gop" { spellings = ["true", "false"] }
  change "video.frame_rate" { spellings = ["auto"] }
  change "video.padding_policy" { spellings = ["Pad", "NoPad"] }
  change "video.sizing_policy" { spellings = ["Fit", "Fill", "Stretch", "Keep", "ShrinkToFit", "ShrinkToFill"] }
  change "video_watermarks.horizontal_align" { spellings = ["Left", "Right", "Center"] }
  change "video_watermarks.sizing_policy" { spellings = ["Fit", "Stretch", "ShrinkToFit"] }
  change "video_watermarks.target" { spellings = ["Content", "Frame"] }
  change "video_watermarks.vertical_align" { spellings = ["Top", "Bottom", "Center"] }
}

resource "aws_gamelift_fleet" {
  change "ec2_instance_type" { case = "lower" }
}

resource "aws_instance|aws_spot_instance_request" {
  change "credit_specification.cpu_credits" { spellings = ["standard", "unlimited"] }
}

resource "aws_lambda_function" {
  change "tracing_config.mode" { spellings = ["Active", "PassThrough"] }
}

resource "aws_macie2_classification_job" {
  change "s3_job_definition.scoping.excludes.and.tag_scope_term.key" { spellings = ["TAG"] }
  change "s3_job_definition.scoping.includes.and.tag_scope_term.key" { spellings = ["TAG"] }
  change "s3_job_definition.scoping.includes.and.tag_scope_term.target" { spellings = ["S3_OBJECT"] }
}

resource "aws_opsworks_stack" {
  change "custom_cookbooks_source.type" { spellings = ["git", "svn", "archive", "s3"] }
}

resource "aws_redshift_event_subscription" {
  change "event_categories" { spellings = ["configuration", "management", "monitoring", "security", "pending"] }
  change "severity" { spellings = ["ERROR", "INFO"] }
  change "source_type" {
    spellings = [
      "cluster", "cluster-parameter-group", "cluster-security-group", "cluster-snapshot", "scheduled-action",
    ]
  }
}

resource "aws_vpn_connection" {
  change "tunnel1_ike_versions" { spellings = ["ikev1", "ikev2"] }
  change "tunnel1_phase1_encryption_algorithms" {
    spellings = [
      "AES128", "AES256", "AES128-GCM-16", "AES256-GCM-16",
    ]
  }
  change "tunnel1_phase1_integrity_algorithms" { spellings = ["SHA1", "SHA2-256", "SHA2-384", "SHA2-512"] }
  change "tunnel1_phase2_encryption_algorithms" {
    spellings = [
      "AES128", "AES256", "AES128-GCM-16", "AES256-GCM-16",
    ]
  }
  change "tunnel1_phase2_integrity_algorithms" { spellings = ["SHA1", "SHA2-256", "SHA2-384", "SHA2-512"] }
  change "tunnel2_ike_versions" { spellings = ["ikev1", "ikev2"] }
  change "tunnel2_phase1_encryption_algorithms" {
    spellings = [
      "AES128", "AES256", "AES128-GCM-16", "AES256-GCM-16",
    ]
  }
  change "tunnel2_phase1_integrity_algorithms" { spellings = ["SHA1", "SHA2-256", "SHA2-384", "SHA2-512"] }
  change "tunnel2_phase2_encryption_algorithms" {
    spellings = [
      "AES128", "AES256", "AES128-GCM-16", "AES256-GCM-16",
    ]
  }
  change "tunnel2_phase2_integrity_algorithms" { spellings = ["SHA1", "SHA2-256", "SHA2-384", "SHA2-512"] }
}

data "aws_db_event_categories" {
  change "source_type" {
    spellings = [
      "db-instance", "db-parameter-group", "db-security-group", "db-snapshot", "db-cluster", "db-cluster-snapshot",
      "custom-engine-version", "db-proxy", "blue-green-deployment",
    ]
  }
}
