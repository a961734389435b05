terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 5.0"
    }
  }
}

variable "archive" {
  type = bool
}

resource "aws_s3_bucket" "history" {
  bucket = "history"

  versioning {
    enabled = true
  }

  lifecycle_rule {
    id      = "cold"
    enabled = true

    noncurrent_version_transition {
      storage_class = "GLACIER"
    }
  }

  lifecycle {
    enabled = var.archive
  }
}
