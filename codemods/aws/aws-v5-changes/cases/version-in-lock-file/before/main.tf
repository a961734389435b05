resource "aws_db_instance" "main" {
  count          = 1
  instance_class = "db.t3.micro"
}

output "names" {
  value = [for db in aws_db_instance.main : db.id]
}

output "whole" {
  value = aws_db_instance.main[0]
}
