resource "aws_key_pair" "call" {
  public_key = file("keys/deploy.pub") # rotated yearly
}

resource "aws_key_pair" "interpolated" {
  public_key = "${trimspace(file("${path.module}/keys/odd.pub"))}"
}

resource "aws_key_pair" "rfc_4716" {
  public_key = file("keys/rfc.pub")
}

resource "acme_key" "keeps_the_line_end" {
  public_key = file("keys/deploy.pub")
}

resource "acme_key" "chomped" {
  public_key = "deploy:${chomp(file("keys/deploy.pub"))}"
}
