terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 4.67"
    }
  }
}

variable "gateway" {
  type = string
}

resource "aws_rds_cluster" "old" {
  cluster_identifier = "old"
}

resource "aws_instance" "nat" {
  count = 2
  ami   = "ami-1"
}

resource "aws_route" "known" {
  route_table_id = "rtb-1"
  instance_id    = aws_instance.nat[0].id
}

resource "aws_route" "unknown" {
  route_table_id = "rtb-1"
  instance_id    = var.gateway
}

resource "aws_budgets_budget" "compute" {
  cost_filters = {
    Service = "Amazon EC2" # the costly one
  }
}

resource "aws_wafv2_web_acl" "front" {
  rule {
    statement {
      managed_rule_group_statement {
        excluded_rule {
          name = "SizeRestrictions_BODY"
        }
      }
    }
  }
}
