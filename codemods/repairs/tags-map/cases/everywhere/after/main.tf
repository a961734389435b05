provider "aws" {
  default_tags {
    tags = { Owner = "platform" }
  }
}

data "aws_vpc" "shared" {
  tags = {
    "network:tier" = "shared"
  }
}

module "queue" {
  source = "example/queue/aws"

  tags = {
    Name = "queue"
  }
}

resource "aws_launch_template" "web" {
  tag_specifications {
    resource_type = "instance"

    tags          = { Role = "web", Zone = "a" }
  }
}
