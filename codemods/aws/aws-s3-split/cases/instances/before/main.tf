resource "aws_s3_bucket" "counted" {
  count  = 2
  bucket = "acme-${count.index}"
  acl    = "private"
}

resource "aws_s3_bucket" "keyed" {
  for_each = { hot = true, cold = true }
  bucket   = "acme-${each.key}"

  versioning {
    enabled = each.value
  }
}

module "store" {
  source = "./store"
}
