variable "sizes" {
  default = {
    small = {
      cores = 1
    }
  }
}

locals {
  labels = {
    "for"        = "billing"
    "team.owner" = "ops"
  }
}

resource "aws_lambda_function" "resize" {
  environment {
    variables = {
      WIDTH = "640"
    }
  }
}

resource "acme_server" "web" {
  labels = {
    "a:b" = "c"
  }
}
