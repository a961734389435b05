resource "aws_eip" "nat" {
  vpc = false
}
