terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 2.70"
    }
  }
}

resource "aws_rds_cluster" "small" {
  engine = "aurora-mysql"

  scaling_configuration {
    max_capacity = 4
  }
}

resource "aws_rds_cluster" "provisioned" {
  engine = "aurora-mysql"
}

resource "aws_cloudwatch_log_group" "app" {
  name = "app"
}

output "streams" {
  value = aws_cloudwatch_log_group.app.arn
}

resource "aws_ebs_volume" "slow" {
  availability_zone = "eu-west-1a"
  iops              = 300
}

resource "aws_ebs_volume" "fast" {
  availability_zone = "eu-west-1a"
  type              = "io1"
  iops              = 300
}

resource "aws_ssm_maintenance_window_task" "date" {
  task_type = "RUN_COMMAND"

  logging_info {
    s3_bucket_name = "logs"
    s3_region      = "eu-west-1"
  }

  task_parameters {
    name   = "commands"
    values = ["date"]
  }
}
