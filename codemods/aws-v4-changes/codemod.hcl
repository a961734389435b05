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
