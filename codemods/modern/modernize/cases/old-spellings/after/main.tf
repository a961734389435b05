terraform {
  required_version = ">= 1.0"

  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 5.0"
    }
  }
}

provider "aws" {
  region = var.region # Where the shop runs.
}

resource "aws_instance" "web" {
  ami        = var.amis[var.region]
  depends_on = [aws_vpc.main]

  lifecycle {
    ignore_changes = [ami]
  }
}
