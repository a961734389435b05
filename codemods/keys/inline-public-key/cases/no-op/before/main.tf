resource "aws_key_pair" "generated" {
  public_key = tls_private_key.deploy.public_key_openssh
}

output "key" {
  value = file("deploy.pub")
}
