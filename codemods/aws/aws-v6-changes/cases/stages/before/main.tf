terraform {
  backend "local" {}

  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 5.0"
    }
  }
}

resource "aws_api_gateway_deployment" "live" {
  rest_api_id = "abc123"
  stage_name  = "live" # in the URL
  variables   = { tier = "gold" }

  lifecycle {
    create_before_destroy = true
  }
}

output "url" {
  value = aws_api_gateway_deployment.live.invoke_url
}

module "preview" {
  source = "./preview"
}
