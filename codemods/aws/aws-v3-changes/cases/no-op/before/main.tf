terraform {
  required_providers {
    aws = ">= 3.10"
  }
}

resource "aws_route53_zone" "outer" {
  name = "example.com"
}

output "zone" {
  value = aws_route53_zone.outer.name
}
