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

locals {
  methods = "${aws_api_gateway_deployment.shop.execution_arn}*/GET/"
  arn     = aws_api_gateway_deployment.shop.execution_arn
  orders  = "${aws_api_gateway_deployment.shop.invoke_url}${aws_api_gateway_stage.live.stage_name}/orders"
}

output "base" {
  value = aws_api_gateway_deployment.shop.invoke_url
}
