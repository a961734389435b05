format = 1

required_provider "aws" {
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
  remove "skip_get_ec2_platforms" {}
}

resource "aws_autoscaling_attachment" {
  rename "alb_target_group_arn" { to = "lb_target_group_arn" }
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
  set "destination" { value = "extended_s3" }
  rename "s3_configuration" { to = "extended_s3_configuration" }
}

resource "aws_kinesis_firehose_delivery_stream" {
  has = ["elasticsearch_configuration"]
  move "s3_configuration" { to = "elasticsearch_configuration.s3_configuration" }
}

resource "aws_kinesis_firehose_delivery_stream" {
  has = ["http_endpoint_configuration"]
  move "s3_configuration" { to = "http_endpoint_configuration.s3_configuration" }
}

resource "aws_kinesis_firehose_delivery_stream" {
  has = ["opensearch_configuration"]
  move "s3_configuration" { to = "opensearch_configuration.s3_configuration" }
}

resource "aws_kinesis_firehose_delivery_stream" {
  has = ["redshift_configuration"]
  move "s3_configuration" { to = "redshift_configuration.s3_configuration" }
}

resource "aws_kinesis_firehose_delivery_stream" {
  has = ["splunk_configuration"]
  move "s3_configuration" { to = "splunk_configuration.s3_configuration" }
}

resource "aws_kinesis_firehose_delivery_stream" {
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
