terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 5.0"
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
    role_arn = var.role.arn
    duration = var.role.seconds == null ? null : "${var.role.seconds}s"
  }
}

resource "aws_autoscaling_group" "web" {
  max_size = 1
  min_size = 1

  dynamic "tag" {
    for_each = var.tags == null ? [] : var.tags

    content {
      key                 = tag.value.key
      propagate_at_launch = tag.value.propagate_at_launch
      value               = tag.value.value
    }
  }
}
