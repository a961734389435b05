terraform {
  required_providers {
    aws = "~> 4.9"
  }
}

data "aws_vpcs" "all" {
  count = 2
}

output "ids" {
  value = [for it in data.aws_vpcs.all[*].ids : toset(it)]
}
