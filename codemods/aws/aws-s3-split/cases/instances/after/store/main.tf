# tfmod-todo(aws-s3-split): these settings have their own resources
#   A child module cannot import. In each root module, import `aws_s3_bucket_acl.store` by the bucket's name. The ID
#   of a canned ACL is `BUCKET,ACL`. Then delete this comment.
resource "aws_s3_bucket" "store" {
  bucket_prefix = "store-"
}

resource "aws_s3_bucket_acl" "store" {
  bucket = aws_s3_bucket.store.id
  acl    = "private"
}
