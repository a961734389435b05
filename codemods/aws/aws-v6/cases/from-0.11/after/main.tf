provider "aws" {
}

data "aws_region" "here" {
}

resource "aws_autoscaling_group" "pool" {
  min_size             = 1
  max_size             = 2
  launch_configuration = "pool"

  dynamic "tag" {
    for_each = concat([{ key = "Name", value = "pool", propagate_at_launch = true }], var.tags)

    content {
      key                 = tag.value.key
      propagate_at_launch = tag.value.propagate_at_launch
      value               = tag.value.value
    }
  }
}

variable "tags" {
  type    = list(any)
  default = []
}

resource "aws_db_instance" "main" {
  instance_class = "db.t2.micro"
  db_name        = "shop"
}

resource "aws_eip" "nat" {
  domain = "vpc"
}

output "database" {
  value = "${aws_db_instance.main.identifier}.${data.aws_region.here.region}"
}
