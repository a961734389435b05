resource "aws_vpc" "a" {
  cidr_block = "10.0.0.0/8"
}

resource "aws_vpc" "b" {
  tags = { Name = "test", Owner = "platform", "cost.example/centre" = "platform-1" }
}
