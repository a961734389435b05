terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 6.0"
    }
  }
}

resource "aws_batch_compute_environment" "jobs" {
  name = "jobs"
  type = "UNMANAGED"
}

resource "aws_eks_addon" "dns" {
  cluster_name                = "main"
  addon_name                  = "coredns"
  resolve_conflicts_on_create = "NONE"
  resolve_conflicts_on_update = "PRESERVE"
}

resource "aws_guardduty_organization_configuration" "all" {
  detector_id                      = "d"
  auto_enable_organization_members = "NEW"
}

resource "aws_instance" "web" {
  count         = 2
  ami           = "ami-1"
  instance_type = "c5.large"

  cpu_options {
    core_count       = 1
    threads_per_core = 2
  }
}

resource "aws_networkmanager_core_network" "main" {
  global_network_id   = "g"
  base_policy_regions = ["eu-west-1"]
}

resource "aws_redshift_cluster" "facts" {
  cluster_identifier  = "facts"
  node_type           = "ra3.large"
  encrypted           = true
  publicly_accessible = true
}

resource "aws_ssm_association" "patch" {
  name = "patch"

  targets {
    key    = "InstanceIds"
    values = [aws_instance.web[0].id]
  }
}

data "aws_region" "here" {
  count = 1
}

data "aws_vpc_peering_connection" "office" {
  id = "pcx-1"
}

output "reads" {
  value = [
    "logs.${data.aws_region.here[0].region}.example.com",
    aws_instance.web[*].cpu_options[0].core_count,
    data.aws_vpc_peering_connection.office.requester_region,
  ]
}
