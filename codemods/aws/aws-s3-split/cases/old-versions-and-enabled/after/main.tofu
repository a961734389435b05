terraform {
  required_version = ">= 1.7"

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

  lifecycle {
    enabled = var.archive
  }
}

resource "aws_s3_bucket_lifecycle_configuration" "history" {
  bucket     = aws_s3_bucket.history.id
  depends_on = [aws_s3_bucket_versioning.history]

  rule {
    id     = "cold"
    status = "Enabled"

    noncurrent_version_transition {
      storage_class   = "GLACIER"
      noncurrent_days = 0
    }

    filter {}
  }

  lifecycle {
    enabled = var.archive
  }
}

import {
  for_each = var.archive ? [1] : []
  to       = aws_s3_bucket_lifecycle_configuration.history
  id       = "history"
}

resource "aws_s3_bucket_versioning" "history" {
  bucket = aws_s3_bucket.history.id

  versioning_configuration {
    status = "Enabled"
  }

  lifecycle {
    enabled = var.archive
  }
}

import {
  for_each = var.archive ? [1] : []
  to       = aws_s3_bucket_versioning.history
  id       = "history"
}
