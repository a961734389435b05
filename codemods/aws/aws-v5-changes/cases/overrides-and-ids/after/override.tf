resource "aws_eip" "nat" {
  domain = null
}
