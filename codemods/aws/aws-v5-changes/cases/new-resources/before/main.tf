terraform {
  backend "local" {}

  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 4.67"
    }
  }
}

variable "teams" {
  type = set(string)
}

resource "aws_ecs_cluster" "team" {
  for_each = var.teams
  name     = each.key

  # Spot first.
  capacity_providers = ["FARGATE_SPOT", "FARGATE"]

  default_capacity_provider_strategy {
    capacity_provider = "FARGATE_SPOT" # cheaper
  }
}

resource "aws_secretsmanager_secret" "key" {
  count               = 2
  name                = "key-${count.index}"
  rotation_lambda_arn = "arn:aws:lambda:eu-west-1:111122223333:function:rotate"

  rotation_rules {
    automatically_after_days = 30
  }
}

output "rotates" {
  value = aws_secretsmanager_secret.key[0].rotation_enabled
}
