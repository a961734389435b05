resource "aws_security_group" "web" {
  ingress {
    to_port = 80
  }
}

resource "acme_server" "web" {
  disk {
    size = 1
  }
}
