resource "aws_instance" "web" {
  ami = var.ami
}

resource "aws_instance" "app" {
  ami = var.ami
}
