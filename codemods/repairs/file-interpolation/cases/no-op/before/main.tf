resource "aws_instance" "web" {
  user_data = "${file("it's here.sh")}"
}

output "scripts" {
  value = [for script in var.scripts : file(script.path)]
}

output "literal" {
  value = "$${file('x')}"
}
