terraform {
  required_version = ">= 1.0"
}

resource "aws_iam_role_policy_attachment" "app" {
  role       = "app"
  policy_arn = "aws:iam::aws:policy/ReadOnlyAccess"
}

resource "aws_security_group" "web" {
  ingress {
    from_port        = 443
    to_port          = 443
    protocol         = "tcp"
    cidr_blocks      = ["10.0.0.0/8", "::/0"]
    ipv6_cidr_blocks = ["::/0"]
  }
}

resource "aws_iam_role" "app" {
  assume_role_policy  = "{}"
  managed_policy_arns = ["arn:aws:iam::aws:policy/ReadOnlyAccess"]
}

resource "aws_acm_certificate" "site" {
  domain_name = "example.com"
}

output "names" {
  value = [
    aws_acm_certificate.site.subject_alternative_names[0],
    element(aws_acm_certificate.site.subject_alternative_names, 0),
    tolist(aws_acm_certificate.site.subject_alternative_names)[0],
  ]
}
