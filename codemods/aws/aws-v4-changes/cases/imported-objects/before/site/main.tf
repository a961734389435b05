terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 4.67"
    }
  }
}

resource "aws_s3_bucket_object" "error" {
  bucket = "example-site"
  key    = "error.html"
}
