terraform {
  required_version = ">= 1.11"

  required_providers {
    aws = { source = "hashicorp/aws", version = "~> 5.0" }
  }
}

data "aws_region" "current" {}

resource "aws_eip" "nat" {
  domain = "vpc"
}

output "region" {
  value = data.aws_region.current.name
}
