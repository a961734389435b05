resource "aws_api_gateway_rest_api" "shop" {
  name = "shop"
}

resource "aws_api_gateway_deployment" "shop" {
  rest_api_id = aws_api_gateway_rest_api.shop.id
}

resource "aws_api_gateway_stage" "live" {
  rest_api_id   = aws_api_gateway_rest_api.shop.id
  deployment_id = aws_api_gateway_deployment.shop.id
  stage_name    = "live"
}

# The stage could depend on this.
locals {
  base = aws_api_gateway_deployment.shop.invoke_url
}

resource "aws_api_gateway_deployment" "staged" {
  rest_api_id = aws_api_gateway_rest_api.shop.id
  stage_name  = "test"
}

resource "aws_api_gateway_deployment" "elsewhere" {
  rest_api_id = "a1b2c3"
}

output "others" {
  value = [aws_api_gateway_deployment.staged.invoke_url, aws_api_gateway_deployment.elsewhere.execution_arn]
}
