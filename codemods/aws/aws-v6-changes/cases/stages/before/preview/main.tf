resource "aws_api_gateway_deployment" "preview" {
  rest_api_id = "abc123"
  stage_name  = "preview"
}

resource "aws_api_gateway_deployment" "bare" {
  rest_api_id = "abc123"
}

output "bare" {
  value = aws_api_gateway_deployment.bare.execution_arn
}
