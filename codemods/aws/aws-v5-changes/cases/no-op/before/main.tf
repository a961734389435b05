terraform {
  required_providers {
    aws = "~> 5.30"
  }
}

resource "aws_db_instance" "main" {
  instance_class = "db.t3.micro"
  db_name        = "shop"
}

output "resource_id" {
  value = aws_db_instance.main.id
}
