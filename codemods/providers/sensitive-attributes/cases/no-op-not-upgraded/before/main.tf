terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 5.0"
    }
  }
}

resource "aws_iam_user_login_profile" "admin" {
  user = "admin"
}

locals {
  login = { password = aws_iam_user_login_profile.admin.password }
}

output "login" {
  value = local.login
}

output "shown" {
  value = nonsensitive(aws_iam_user_login_profile.admin.password)
}

output "user" {
  value = aws_iam_user_login_profile.admin.user
}
