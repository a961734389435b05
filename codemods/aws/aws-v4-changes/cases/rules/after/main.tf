terraform {
  required_version = ">= 1.0"

  backend "local" {}

  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = ">= 4.9, < 5.0"
    }
  }
}

resource "aws_s3_bucket_object" "index" {
  bucket  = "site"
  key     = "index.html"
  content = data.aws_s3_object.draft.body
}

resource "aws_s3_bucket_object" "page" {
  for_each = toset(["a", "b"])
  bucket   = "site"
  key      = "${each.key}.html"
}

resource "aws_s3_bucket_object" "counted" {
  count  = 2
  bucket = "site"
  key    = "part-${count.index}"
}

data "aws_s3_object" "draft" {
  bucket = "drafts"
  key    = "index.html"
}

resource "aws_spot_instance_request" "worker" {
  ami                            = "ami-1"
  instance_type                  = "t3.micro"
  instance_interruption_behavior = "stop"
}

data "aws_vpcs" "all" {}

data "aws_vpc" "each" {
  for_each = toset(data.aws_vpcs.all.ids)
  id       = each.key
}

output "etag" {
  value = aws_s3_bucket_object.index.etag
}
