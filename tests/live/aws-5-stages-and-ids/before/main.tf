# Each deployment's stage becomes a resource, and a read of an `id` with a new meaning keeps its value.

resource "aws_api_gateway_rest_api" "api" {
  name = "api"
}

resource "aws_api_gateway_method" "any" {
  rest_api_id   = aws_api_gateway_rest_api.api.id
  resource_id   = aws_api_gateway_rest_api.api.root_resource_id
  http_method   = "ANY"
  authorization = "NONE"
}

resource "aws_api_gateway_integration" "any" {
  rest_api_id = aws_api_gateway_method.any.rest_api_id
  resource_id = aws_api_gateway_method.any.resource_id
  http_method = aws_api_gateway_method.any.http_method
  type        = "MOCK"
}

resource "aws_api_gateway_deployment" "stage" {
  for_each = toset(["test", "live"])

  rest_api_id = aws_api_gateway_integration.any.rest_api_id
  stage_name  = each.key
}

resource "aws_cloudfront_key_value_store" "redirects" {
  name = "redirects"
}

output "store" {
  value = aws_cloudfront_key_value_store.redirects.id
}
