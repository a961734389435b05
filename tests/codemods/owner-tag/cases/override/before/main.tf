resource "aws_vpc" "a" {
  tags = { Name = "kept" }
}

resource "aws_vpc" "b" {
  cidr_block = var.cidr
}
