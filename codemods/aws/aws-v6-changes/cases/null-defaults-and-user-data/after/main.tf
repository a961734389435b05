terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 6.0"
    }
  }
}

variable "encrypted" {
  type    = bool
  default = null
}

resource "aws_redshift_cluster" "main" {
  cluster_identifier  = "main"
  node_type           = "ra3.large"
  encrypted           = coalesce(var.encrypted, false)
  publicly_accessible = true
}

resource "aws_instance" "web" {
  user_data = "hello"
}

# tfmod-todo(aws-v6-changes, may replace): `aws_instance.web.user_data` reads the attribute `user_data`, which has changed
#   It was a hash, and is now the text itself. `sha1()` of plain text gives the old value. Then delete this comment.
output "script_hash" {
  value = aws_instance.web.user_data
}
