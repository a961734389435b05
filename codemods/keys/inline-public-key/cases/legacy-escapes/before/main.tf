resource "aws_key_pair" "odd" {
  public_key = "${file("odd.pub")}"
}
