terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 5.0"
    }
  }
}

resource "aws_eip" "nat" {
  domain = "vpc"
}

# tfmod-todo(aws-v5-changes): `data.aws_subnet_ids.all` is now `data.aws_subnets.all`
#   Also, `data.aws_subnet_ids.all.id` reads the attribute `id`, which has changed. It was the ID of the VPC, and is
#   now the region. Read the VPC's ID instead. Then delete this comment.
data "aws_subnets" "all" {
  filter {
    name   = "vpc-id"
    values = ["vpc-1"]
  }
}

resource "aws_db_instance" "main" {
  instance_class = "db.t3.micro"
}

output "ids" {
  value = [data.aws_subnets.all.id, resource.aws_db_instance.main.identifier]
}
