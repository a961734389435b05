resource "aws_vpc" "block" {
  tags {
    Name = "a"
  }
}

resource "aws_vpc" "variable" {
  tags = "${var.tags}"
}
