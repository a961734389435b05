resource "aws_s3_bucket" "store" {
  bucket_prefix = "store-"
}

resource "aws_s3_bucket_acl" "store" {
  bucket = aws_s3_bucket.store.id
  acl    = "private"
}
