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

# tfmod-todo(aws-v3-changes, may replace): `aws_cloudwatch_log_group.app.arn` reads the attribute `arn`, which has changed
#   It no longer ends with `:*`. Add that where a policy or a CloudTrail needs the log streams. Then delete this
#   comment.
output "streams" {
  value = aws_cloudwatch_log_group.app.arn
}

# tfmod-todo(aws-v3-changes): `iops` was ignored for this type of volume, and is now refused
#   Delete it, unless it is 0 or null. Then delete this comment.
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
