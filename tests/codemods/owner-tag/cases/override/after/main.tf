resource "aws_vpc" "a" {
  tags = { Name = "kept", Owner = "platform", "cost.example/centre" = "platform-1" }
}

resource "aws_vpc" "b" {
  cidr_block = var.cidr
  tags = {
    Owner                 = "platform"
    "cost.example/centre" = "platform-1"
  }
}
