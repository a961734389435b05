terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 4.9"
    }
  }
}

variable "tags" {
  type    = list(map(string))
  default = null
}

variable "role" {
  type = object({ arn = string, seconds = optional(number) })
}

provider "aws" {
  assume_role {
    role_arn         = var.role.arn
    duration_seconds = var.role.seconds
  }
}

resource "aws_autoscaling_group" "web" {
  max_size = 1
  min_size = 1
  tags     = var.tags
}
