terraform {
  required_providers {
    aws = "~> 3.0"
  }
}

data "aws_vpcs" "all" {
  count = 2
}

output "ids" {
  value = data.aws_vpcs.all[*].ids
}
