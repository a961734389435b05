terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 5.0"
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
  encrypted           = var.encrypted
  publicly_accessible = null
}

resource "aws_instance" "web" {
  user_data = "hello"
}

output "script_hash" {
  value = aws_instance.web.user_data
}
