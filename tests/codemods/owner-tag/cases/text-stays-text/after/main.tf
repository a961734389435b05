resource "aws_vpc" "a" {
  cidr_block = var.cidr
  tags = {
    Owner                 = "a\"b $${c} %%{d}"
    "cost.example/centre" = "a\"b $${c} %%{d}-1"
  }
}
