resource "aws_security_group" "web" {
  ingress {
    to_port = 80
  }

  ingress {
    to_port = 443
  }
}
