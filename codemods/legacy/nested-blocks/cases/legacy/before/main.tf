locals = {
  rules = [{ from_port = 22, to_port = 22, protocol = "tcp" }]
}

resource "aws_security_group" "web" {
  ingress = [
    # The site.
    {
      from_port = 443
      to_port   = 443
    },
    "${local.rules}", # The office.
  ]

  egress = []

  lifecycle = {
    create_before_destroy = true
  }
}

resource "aws_s3_bucket" "logs" {
  cors_rule                            = []
  server_side_encryption_configuration = ["${var.encryption}"]
}
