variable "key" {
  default = "deploy.pub"
}

resource "aws_key_pair" "deploy" {
  public_key = file(var.key)
}
