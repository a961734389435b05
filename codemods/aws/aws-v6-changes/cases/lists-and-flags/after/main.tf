terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 6.0"
    }
  }
}

variable "environments" {
  type = list(string)
}

variable "instance" {
  type    = string
  default = null
}

variable "public" {
  default = 1
}

resource "aws_batch_job_queue" "listed" {
  name = "listed"

  compute_environment_order {
    order               = 0
    compute_environment = "arn:aws:batch:a"
  }

  compute_environment_order {
    order               = 1
    compute_environment = "arn:aws:batch:b"
  }
}

resource "aws_batch_job_queue" "given" {
  name = "given"

  dynamic "compute_environment_order" {
    for_each = var.environments

    content {
      order               = compute_environment_order.key
      compute_environment = compute_environment_order.value
    }
  }
}

resource "aws_ssm_association" "patch" {
  name = "patch"

  dynamic "targets" {
    for_each = var.instance != null ? [1] : []

    content {
      key    = "InstanceIds"
      values = [var.instance]
    }
  }
}

resource "aws_launch_template" "web" {
  ebs_optimized = false

  network_interfaces {
    associate_public_ip_address = try({ "1" = true }[var.public], var.public)
  }
}

resource "aws_verifiedpermissions_schema" "app" {
  policy_store_id = "store"
}

output "definition" {
  value = [aws_verifiedpermissions_schema.app.definition[0].value, one(aws_verifiedpermissions_schema.app.definition)]
}

resource "aws_cloudwatch_log_group" "flows" {
  name = "flows"
}

resource "aws_flow_log" "vpc" {
  log_destination = aws_cloudwatch_log_group.flows.arn
}
