format = 1

required_provider "aws" {
  at_least = "6.0"
}

provider "aws" {
  remove "endpoints.opsworks" {}
  remove "endpoints.sdb" {}
  remove "endpoints.simpledb" {}
  remove "endpoints.worklink" {}
}

resource "aws_batch_compute_environment" {
  rename "compute_environment_name" { to = "name" }
  rename "compute_environment_name_prefix" { to = "name_prefix" }
}

data "aws_batch_compute_environment" {
  rename "compute_environment_name" { to = "name" }
}

# The one argument served both, but a new add-on has nothing to preserve.
resource "aws_eks_addon" {
  has = ["resolve_conflicts"]
  add "resolve_conflicts_on_update" { value = self.resolve_conflicts }
  rename "resolve_conflicts" {
    to     = "resolve_conflicts_on_create"
    values = { PRESERVE = "NONE" }
    wrap   = old == "PRESERVE" ? "NONE" : old
  }
}

resource "aws_guardduty_organization_configuration" {
  rename "auto_enable" {
    to     = "auto_enable_organization_members"
    values = { true = "NEW", "1" = "NEW", false = "NONE", "0" = "NONE" }
    wrap   = old ? "NEW" : "NONE"
  }
}

resource "aws_instance|aws_spot_instance_request" {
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
  rename "base_policy_region" {
    to   = "base_policy_regions"
    wrap = [old]
  }
}

resource "aws_redshift_cluster" {
  provider_below = "6.0"
  message        = "the defaults of `encrypted` and `publicly_accessible` are now the opposite"
  add "encrypted" { value = false }
  add "publicly_accessible" { value = true }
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
