terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 3.0"
    }
  }
}

resource "aws_rds_cluster" "small" {
  engine = "aurora-mysql"

  scaling_configuration {
    max_capacity = 4
    min_capacity = 2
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

  task_invocation_parameters {
    run_command_parameters {
      output_s3_bucket = "logs"

      parameter {
        name   = "commands"
        values = ["date"]
      }
    }
  }
}
