resource "aws_key_pair" "unit" {
  public_key = file("${path.module}/id.pub")
}
