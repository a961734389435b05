resource "aws_vpc" "none" {
  cidr_block = "10.0.0.0/16"
  tags = {
    Owner                 = "platform"
    "cost.example/centre" = "platform-1"
  }
}

resource "aws_vpc" "empty" {
  tags = {
    Owner                 = "platform"
    "cost.example/centre" = "platform-1"
  }
}

resource "aws_vpc" "object" {
  tags = {
    Name                  = "a" # shown in the console
    Owner                 = "platform"
    "cost.example/centre" = "platform-1"
  }
}

resource "aws_vpc" "one_line" {
  tags = { Name = "a", Owner = "platform", "cost.example/centre" = "platform-1" }
}

resource "aws_vpc" "variable" {
  tags = merge({ "cost.example/centre" = "platform-1" }, var.tags, { Owner = "platform" })
}

resource "aws_vpc" "merged" {
  tags = merge(
    { "cost.example/centre" = "platform-1" },
    var.tags, # common
    var.more,
    { Owner = "platform" },
  )
}

resource "aws_vpc" "conditional" {
  tags = merge({ "cost.example/centre" = "platform-1" }, var.on ? var.tags : null, { Owner = "platform" })
}

resource "aws_route" "takes_no_tags" {
  route_table_id = "a"
}

resource "acme_box" "unknown" {
  size = 1
}
