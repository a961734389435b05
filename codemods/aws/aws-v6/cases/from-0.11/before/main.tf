provider "aws" {
  version = "~> 1.60"
}

data "aws_region" "here" {
  current = true
}

resource "aws_autoscaling_group" "pool" {
  min_size             = 1
  max_size             = 2
  launch_configuration = "pool"

  tags = ["${concat(list(map("key", "Name", "value", "pool", "propagate_at_launch", true)), var.tags)}"]
}

variable "tags" {
  type    = "list"
  default = []
}

resource "aws_db_instance" "main" {
  instance_class = "db.t2.micro"
  name           = "shop"
}

resource "aws_eip" "nat" {
  vpc = true
}

output "database" {
  value = "${aws_db_instance.main.id}.${data.aws_region.here.name}"
}
