resource "aws_vpc" "none" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_vpc" "empty" {}

resource "aws_vpc" "object" {
  tags = {
    Name  = "a" # shown in the console
    Owner = "someone"
  }
}

resource "aws_vpc" "one_line" {
  tags = { Name = "a" }
}

resource "aws_vpc" "variable" {
  tags = var.tags
}

resource "aws_vpc" "merged" {
  tags = merge(
    var.tags, # common
    var.more,
  )
}

resource "aws_vpc" "conditional" {
  tags = var.on ? var.tags : null
}

resource "aws_route" "takes_no_tags" {
  route_table_id = "a"
}

resource "acme_box" "unknown" {
  size = 1
}
