terraform {
  required_version = ">= 1.0"
}

resource "aws_lambda_function" "resize" {
  environment {
    variables = {
      HALF = 7 / 2
    }
  }
}

resource "aws_security_group" "web" {
  ingress = [{ from_port = 80 }]
}
