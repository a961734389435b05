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
  user_data = templatefile("boot.sh", {})
}

resource "aws_instance" "file" {
  user_data = file("boot.sh")
}

resource "aws_instance" "local" {
  user_data = base64decode(local.encoded)
}

resource "aws_instance" "variable" {
  user_data = try(base64decode(var.script), var.script)
}

resource "aws_instance" "compressed" {
  user_data = data.cloudinit_config.boot.rendered
}
