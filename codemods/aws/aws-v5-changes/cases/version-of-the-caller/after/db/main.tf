resource "aws_db_instance" "main" {
  instance_class = var.class
}

output "name" {
  value = aws_db_instance.main.identifier
}
