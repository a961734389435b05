resource "aws_s3_bucket" "counted" {
  count  = 2
  bucket = "acme-${count.index}"
}

resource "aws_s3_bucket_acl" "counted" {
  count  = 2
  bucket = aws_s3_bucket.counted[count.index].id
  acl    = "private"
}

import {
  for_each = range(length(aws_s3_bucket.counted))
  to       = aws_s3_bucket_acl.counted[each.key]
  id       = "${aws_s3_bucket.counted[each.key].id},private"
}

resource "aws_s3_bucket" "keyed" {
  for_each = { hot = true, cold = true }
  bucket   = "acme-${each.key}"
}

resource "aws_s3_bucket_versioning" "keyed" {
  for_each = { hot = true, cold = true }
  bucket   = aws_s3_bucket.keyed[each.key].id

  versioning_configuration {
    status = each.value ? "Enabled" : "Suspended"
  }
}

import {
  for_each = toset(keys(aws_s3_bucket.keyed))
  to       = aws_s3_bucket_versioning.keyed[each.key]
  id       = aws_s3_bucket.keyed[each.key].id
}

module "store" {
  source = "./store"
}
