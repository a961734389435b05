terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 4.9"
    }
  }
}

variable "address" {
  type    = string
  default = ""
}

variable "range" {
  type = string
}

resource "aws_instance" "fixed" {
  ami = "ami-1"
  # any will do
}

resource "aws_instance" "chosen" {
  ami        = "ami-1"
  private_ip = var.address == "" ? null : var.address
}

resource "aws_route" "out" {
  route_table_id              = "rtb-1"
  destination_cidr_block      = var.range == "::/0" ? null : var.range
  destination_ipv6_cidr_block = var.range
}

resource "aws_cloudwatch_event_target" "default" {
  ecs_target {
    task_count  = 1
    launch_type = "EC2"
  }
}

resource "aws_cloudwatch_event_target" "none" {
  ecs_target {
    launch_type = ""
  }
}
