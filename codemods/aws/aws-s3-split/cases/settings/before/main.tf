resource "aws_s3_bucket" "site" {
  bucket              = "acme-site"
  acl                 = "public-read" # it is a website
  acceleration_status = "Enabled"
  request_payer       = "BucketOwner"

  policy = <<-EOT
    {"Statement": []}
  EOT

  # Deleted pages can come back.
  versioning {
    enabled = true
  }

  logging {
    target_bucket = "acme-logs"
  }

  cors_rule {
    allowed_methods = ["GET"]
    allowed_origins = ["*"]
  }

  website {
    index_document = "index.html"
    error_document = "404.html"
  }

  server_side_encryption_configuration {
    rule {
      apply_server_side_encryption_by_default {
        sse_algorithm = "AES256"
      }
    }
  }

  lifecycle_rule {
    id      = "drafts"
    enabled = true
    prefix  = "drafts/"
    tags    = { state = "stale" }

    expiration {
      date = "2040-01-01"
    }
  }

  lifecycle_rule {
    id                                     = "everything"
    enabled                                = false
    abort_incomplete_multipart_upload_days = 3

    noncurrent_version_expiration {
      days = 30
    }
  }

  replication_configuration {
    role = "arn:aws:iam::123456789012:role/copy"

    rules {
      id     = "copy"
      status = "Enabled"

      filter {
        prefix = "pages/"
      }

      destination {
        bucket             = "arn:aws:s3:::acme-copy"
        replica_kms_key_id = "arn:aws:kms:eu-west-1:123456789012:key/1"
      }

      source_selection_criteria {
        sse_kms_encrypted_objects {
          enabled = true
        }
      }
    }
  }

  tags = {
    Name = "site"
  }
}

output "address" {
  value = aws_s3_bucket.site.website_endpoint
}
