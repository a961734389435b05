terraform {
  required_providers {
    aws = { source = "hashicorp/aws", version = "~> 5.0" }
  }
}

resource "aws_instance" "plain" {
  user_data = "echo ready"
}

resource "aws_instance" "unknown" {
  user_data = var.script
}

resource "aws_instance" "ignored" {
  user_data = base64gzip("echo ready")

  lifecycle {
    ignore_changes = [user_data]
  }
}

variable "script" {}
