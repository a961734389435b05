terraform {
  required_version = ">= 1.6"

  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 4.9"
    }
  }
}

variable "versioned" {
  default = false
}

variable "days" {
  default = 0
}

variable "error_page" {
  default = null
}

variable "acl" {}

resource "aws_s3_bucket" "site" {
  bucket = "acme-site"
  policy = "{}"

  versioning {
    enabled = var.versioned
  }

  website {
    index_document = "index.html"
    error_document = var.error_page
  }

  lifecycle_rule {
    id                                     = "uploads"
    enabled                                = true
    abort_incomplete_multipart_upload_days = var.days
  }
}

resource "aws_s3_bucket_acl" "site" {
  bucket = aws_s3_bucket.site.id
  acl    = var.acl
}

import {
  to = aws_s3_bucket_acl.site
  id = "${aws_s3_bucket.site.id},${var.acl}"
}

resource "aws_s3_bucket_policy" "other" {
  bucket = "acme-site"
  policy = "{}"
}
