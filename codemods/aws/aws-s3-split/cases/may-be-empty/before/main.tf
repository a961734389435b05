terraform {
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
  acl    = var.acl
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

resource "aws_s3_bucket_policy" "other" {
  bucket = "acme-site"
  policy = "{}"
}
