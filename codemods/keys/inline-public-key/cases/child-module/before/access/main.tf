resource "aws_key_pair" "from_root" {
  public_key = file("deploy.pub")
}

resource "aws_key_pair" "from_child" {
  public_key = file("${path.module}/deploy.pub")
}
