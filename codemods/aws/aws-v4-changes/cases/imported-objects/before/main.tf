terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 4.67"
    }
  }
}

resource "aws_s3_bucket_object" "index" {
  bucket = "example-site"
  key    = "index.html"
}

resource "aws_s3_bucket_object" "about" {
  bucket = "example-site"
  key    = "about.html"
}

import {
  to = aws_s3_bucket_object.index
  id = "example-site/index.html"
}

module "site" {
  source = "./site"
}

import {
  to = module.site.aws_s3_bucket_object.error
  id = "example-site/error.html"
}
