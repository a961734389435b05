terraform {
  required_version = ">= 1.0"
}

resource "aws_instance" "web" {
  user_data = ${file("boot.sh")}

  lifecycle {
    ignore_changes = [user_data]
  }
}

resource "aws_launch_template" "web" {
  user_data = '${file("boot.sh")}'
}

output "script" {
  value = aws_instance.web.user_data
}
