variable "key" {
  default = "two.pub"
}

resource "aws_key_pair" "missing" {
  public_key = file("gone.pub")
}

resource "aws_key_pair" "variable" {
  public_key = file(var.key)
}

resource "aws_key_pair" "home" {
  public_key = file("~/.ssh/id_ed25519.pub")
}

resource "aws_key_pair" "private" {
  public_key = file("secret.pub")
}

resource "aws_key_pair" "two" {
  public_key = file("two.pub")
}
