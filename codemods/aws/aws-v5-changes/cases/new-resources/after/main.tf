terraform {
  required_version = ">= 1.7"

  backend "local" {}

  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 5.0"
    }
  }
}

variable "teams" {
  type = set(string)
}

resource "aws_ecs_cluster" "team" {
  for_each = var.teams
  name     = each.key
}

resource "aws_ecs_cluster_capacity_providers" "team" {
  for_each = var.teams

  cluster_name = aws_ecs_cluster.team[each.key].name
  # Spot first.
  capacity_providers = ["FARGATE_SPOT", "FARGATE"]

  default_capacity_provider_strategy {
    capacity_provider = "FARGATE_SPOT" # cheaper
  }
}

import {
  for_each = var.teams
  to       = aws_ecs_cluster_capacity_providers.team[each.key]
  id       = each.key
}

resource "aws_secretsmanager_secret" "key" {
  count = 2
  name  = "key-${count.index}"
}

resource "aws_secretsmanager_secret_rotation" "key" {
  count = 2

  secret_id           = aws_secretsmanager_secret.key[count.index].id
  rotate_immediately  = false
  rotation_lambda_arn = "arn:aws:lambda:eu-west-1:111122223333:function:rotate"

  rotation_rules {
    automatically_after_days = 30
  }
}

import {
  for_each = range(2)
  to       = aws_secretsmanager_secret_rotation.key[each.key]
  id       = aws_secretsmanager_secret.key[each.key].arn
}

output "rotates" {
  value = aws_secretsmanager_secret_rotation.key[0].rotation_enabled
}
