terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 5.0"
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
  name                 = "listed"
  compute_environments = ["arn:aws:batch:a", "arn:aws:batch:b"]
}

resource "aws_batch_job_queue" "given" {
  name                 = "given"
  compute_environments = var.environments
}

resource "aws_ssm_association" "patch" {
  name        = "patch"
  instance_id = var.instance
}

resource "aws_launch_template" "web" {
  ebs_optimized = "0"

  network_interfaces {
    associate_public_ip_address = var.public
  }
}

resource "aws_verifiedpermissions_schema" "app" {
  policy_store_id = "store"
}

output "definition" {
  value = [aws_verifiedpermissions_schema.app.definition.value, aws_verifiedpermissions_schema.app.definition]
}

resource "aws_cloudwatch_log_group" "flows" {
  name = "flows"
}

resource "aws_flow_log" "vpc" {
  log_group_name = aws_cloudwatch_log_group.flows.name
}
