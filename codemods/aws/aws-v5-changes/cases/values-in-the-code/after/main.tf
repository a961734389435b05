terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 5.0"
    }
  }
}

variable "gateway" {
  type = string
}

resource "aws_rds_cluster" "old" {
  cluster_identifier = "old"
  engine             = "aurora-mysql"
}

resource "aws_instance" "nat" {
  count = 2
  ami   = "ami-1"
}

resource "aws_route" "known" {
  route_table_id       = "rtb-1"
  network_interface_id = aws_instance.nat[0].primary_network_interface_id
}

resource "aws_route" "unknown" {
  route_table_id = "rtb-1"
  instance_id    = var.gateway
}

resource "aws_budgets_budget" "compute" {
  # the costly one

  cost_filter {
    name   = "Service"
    values = ["Amazon EC2"]
  }
}

resource "aws_wafv2_web_acl" "front" {
  rule {
    statement {
      managed_rule_group_statement {
        rule_action_override {
          name = "SizeRestrictions_BODY"

          action_to_use {
            count {}
          }
        }
      }
    }
  }
}
