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
