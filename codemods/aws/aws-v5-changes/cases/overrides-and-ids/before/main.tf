terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 4.9"
    }
  }
}

resource "aws_eip" "nat" {
  vpc = true
}

data "aws_subnet_ids" "all" {
  vpc_id = "vpc-1"
}

resource "aws_db_instance" "main" {
  instance_class = "db.t3.micro"
}

output "ids" {
  value = [data.aws_subnet_ids.all.id, resource.aws_db_instance.main.id]
}
