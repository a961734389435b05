resource "aws_s3_bucket" "site" {
  bucket = "acme-site"

  tags = {
    Name = "site"
  }
}

resource "aws_s3_bucket_accelerate_configuration" "site" {
  bucket = aws_s3_bucket.site.id
  status = "Enabled"
}

import {
  to = aws_s3_bucket_accelerate_configuration.site
  id = "acme-site"
}

resource "aws_s3_bucket_acl" "site" {
  bucket = aws_s3_bucket.site.id
  acl    = "public-read" # it is a website
}

import {
  to = aws_s3_bucket_acl.site
  id = "acme-site,public-read"
}

resource "aws_s3_bucket_cors_configuration" "site" {
  bucket = aws_s3_bucket.site.id

  cors_rule {
    allowed_methods = ["GET"]
    allowed_origins = ["*"]
  }
}

import {
  to = aws_s3_bucket_cors_configuration.site
  id = "acme-site"
}

resource "aws_s3_bucket_lifecycle_configuration" "site" {
  bucket     = aws_s3_bucket.site.id
  depends_on = [aws_s3_bucket_versioning.site]

  rule {
    id     = "drafts"
    status = "Enabled"

    expiration {
      date = "2040-01-01T00:00:00Z"
    }

    filter {
      and {
        prefix = "drafts/"
        tags   = { state = "stale" }
      }
    }
  }

  rule {
    id     = "everything"
    status = "Disabled"

    noncurrent_version_expiration {
      noncurrent_days = 30
    }

    abort_incomplete_multipart_upload {
      days_after_initiation = 3
    }

    filter {}
  }
}

import {
  to = aws_s3_bucket_lifecycle_configuration.site
  id = "acme-site"
}

resource "aws_s3_bucket_logging" "site" {
  bucket        = aws_s3_bucket.site.id
  target_bucket = "acme-logs"
  target_prefix = ""
}

import {
  to = aws_s3_bucket_logging.site
  id = "acme-site"
}

resource "aws_s3_bucket_policy" "site" {
  bucket = aws_s3_bucket.site.id
  policy = <<-EOT
    {"Statement": []}
  EOT
}

import {
  to = aws_s3_bucket_policy.site
  id = "acme-site"
}

resource "aws_s3_bucket_request_payment_configuration" "site" {
  bucket = aws_s3_bucket.site.id
  payer  = "BucketOwner"
}

import {
  to = aws_s3_bucket_request_payment_configuration.site
  id = "acme-site"
}

resource "aws_s3_bucket_server_side_encryption_configuration" "site" {
  bucket = aws_s3_bucket.site.id

  rule {
    apply_server_side_encryption_by_default {
      sse_algorithm = "AES256"
    }
  }
}

import {
  to = aws_s3_bucket_server_side_encryption_configuration.site
  id = "acme-site"
}

resource "aws_s3_bucket_versioning" "site" {
  bucket = aws_s3_bucket.site.id

  # Deleted pages can come back.
  versioning_configuration {
    status = "Enabled"
  }
}

import {
  to = aws_s3_bucket_versioning.site
  id = "acme-site"
}

resource "aws_s3_bucket_replication_configuration" "site" {
  bucket     = aws_s3_bucket.site.id
  role       = "arn:aws:iam::123456789012:role/copy"
  depends_on = [aws_s3_bucket_versioning.site]

  rule {
    id     = "copy"
    status = "Enabled"

    filter {
      prefix = "pages/"
    }

    destination {
      bucket = "arn:aws:s3:::acme-copy"

      encryption_configuration {
        replica_kms_key_id = "arn:aws:kms:eu-west-1:123456789012:key/1"
      }
    }

    source_selection_criteria {
      sse_kms_encrypted_objects {
        status = "Enabled"
      }
    }

    delete_marker_replication {
      status = "Disabled"
    }
  }
}

import {
  to = aws_s3_bucket_replication_configuration.site
  id = "acme-site"
}

resource "aws_s3_bucket_website_configuration" "site" {
  bucket = aws_s3_bucket.site.id

  index_document {
    suffix = "index.html"
  }

  error_document {
    key = "404.html"
  }
}

import {
  to = aws_s3_bucket_website_configuration.site
  id = "acme-site"
}

output "address" {
  value = aws_s3_bucket_website_configuration.site.website_endpoint
}
