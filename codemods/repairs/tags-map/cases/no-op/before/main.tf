resource "aws_ce_cost_category" "teams" {
  rule {
    rule {
      tags {
        key = "Team"
      }
    }
  }
}

resource "aws_autoscaling_group" "pool" {
  tag {
    key = "Role"
  }

  # tags { Old = "yes" }
  name = "tags { not = 1 }"
}

resource "aws_vpc" "main" {
  tags = { Name = "main" }
}
