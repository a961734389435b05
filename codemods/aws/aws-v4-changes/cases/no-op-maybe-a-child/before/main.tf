terraform {
  required_providers {
    aws = ">= 4.20"
  }
}

resource "aws_s3_bucket_object" "index" {
  bucket = var.bucket
  key    = "index.html"
}
