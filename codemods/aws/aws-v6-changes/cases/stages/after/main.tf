terraform {
  required_version = ">= 1.5"

  backend "local" {}

  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 6.0"
    }
  }
}

resource "aws_api_gateway_deployment" "live" {
  rest_api_id = "abc123"
  variables   = { tier = "gold" }

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_api_gateway_stage" "live" {
  rest_api_id   = "abc123"
  deployment_id = aws_api_gateway_deployment.live.id
  variables     = { tier = "gold" }
  stage_name    = "live" # in the URL
}

import {
  to = aws_api_gateway_stage.live
  id = "abc123/live"
}

output "url" {
  value = aws_api_gateway_stage.live.invoke_url
}

module "preview" {
  source = "./preview"
}
