resource "aws_vpc" "block" {
  tags = {
    Name                  = "a"
    Owner                 = "ops"
    "cost.example/centre" = "ops-1"
  }
}

resource "aws_vpc" "variable" {
  tags = "${merge(map("cost.example/centre", "ops-1"), var.tags, map("Owner", "ops"))}"
}
