terraform {
  required_providers {
    aws = ">= 6.0"
  }
}

resource "aws_flow_log" "vpc" {
  vpc_id         = "vpc-1"
  log_group_name = "flows"
}

resource "aws_route" "out" {
  route_table_id = "rtb-1"
  instance_id    = "i-1"
}

resource "aws_rds_cluster" "main" {
  cluster_identifier = "main"
}

resource "aws_db_security_group" "old" {
  name = "old"
}

resource "aws_vpc" "main" {
  cidr_block           = "10.0.0.0/16"
  from_a_later_release = true

  lifecycle {
    ignore_changes = [enable_classiclink]
  }
}

resource "aws_security_group" "web" {
  ingress {
    from_port = 443
    to_port   = 443
    protocol  = "tcp"
  }
}

output "classic" {
  value = aws_vpc.main.enable_classiclink
}

data "aws_ami" "anyones" {
  most_recent = true
}

data "aws_ami" "ours" {
  most_recent = true

  filter {
    name   = "owner-id"
    values = ["123456789012"]
  }
}
