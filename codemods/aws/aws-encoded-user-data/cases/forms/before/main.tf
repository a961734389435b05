terraform {
  required_providers {
    aws = { source = "hashicorp/aws", version = "~> 5.0" }
  }
}

variable "script" {
  default = "ZWNobyByZWFkeQ=="
}

locals {
  encoded = base64encode("echo ready")
}

data "cloudinit_config" "boot" {
  part {
    content = "echo ready"
  }
}

resource "aws_instance" "call" {
  user_data = base64encode(templatefile("boot.sh", {}))
}

resource "aws_instance" "file" {
  user_data = filebase64("boot.sh")
}

resource "aws_instance" "local" {
  user_data = local.encoded
}

resource "aws_instance" "variable" {
  user_data = var.script
}

resource "aws_instance" "compressed" {
  user_data = data.cloudinit_config.boot.rendered
}
