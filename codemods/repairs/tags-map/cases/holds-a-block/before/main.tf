resource "aws_vpc" "misplaced" {
  tags {
    Name = "main"

    lifecycle {
      prevent_destroy = true
    }
  }
}

resource "aws_vpc" "plain" {
  tags {
    Name = "spare"
  }
}
