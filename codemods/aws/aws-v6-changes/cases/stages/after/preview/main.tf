# tfmod-todo(aws-v6-changes, may replace): `stage_name` now belongs in an `aws_api_gateway_stage`
#   Also, `import` works only in a root module. In each root module that uses this one, import
#   `aws_api_gateway_stage.preview` before the next apply. Its ID is `"abc123/preview"`. Then delete this comment.
resource "aws_api_gateway_deployment" "preview" {
  rest_api_id = "abc123"
}

resource "aws_api_gateway_stage" "preview" {
  rest_api_id   = "abc123"
  deployment_id = aws_api_gateway_deployment.preview.id
  stage_name    = "preview"
}

resource "aws_api_gateway_deployment" "bare" {
  rest_api_id = "abc123"
}

output "bare" {
  value = aws_api_gateway_deployment.bare.execution_arn
}
