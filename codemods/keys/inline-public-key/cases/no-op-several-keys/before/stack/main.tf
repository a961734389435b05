terraform {
  backend "s3" {}
}

resource "aws_key_pair" "root" {
  public_key = file("id.pub")
}
