# Settings become resources, for each instance of the bucket. The ACL is part of its import ID.

variable "acl" {
  default = "public-read"
}

resource "aws_s3_bucket" "site" {
  for_each = toset(["blue", "green"])

  bucket        = "site-${each.key}"
  acl           = var.acl
  request_payer = "Requester"

  versioning {
    enabled = true
  }

  website {
    index_document = "index.html"
  }
}

output "endpoint" {
  value = aws_s3_bucket.site["blue"].website_endpoint
}
