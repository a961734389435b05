resource "aws_s3_bucket" "kept" {
  bucket = "acme-kept"
  acl    = "private"

  dynamic "logging" {
    for_each = var.logs
    content {
      target_bucket = logging.value
    }
  }

  lifecycle_rule {
    enabled = true
  }

  website {
    redirect_all_requests_to = "https://example.com"
  }

  lifecycle {
    ignore_changes = [acl]
  }
}
