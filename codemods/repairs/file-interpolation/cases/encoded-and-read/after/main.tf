terraform {
  required_version = ">= 1.0"
}

resource "aws_instance" "web" {
  user_data_base64 = base64encode(file("boot.sh"))

  lifecycle {
    ignore_changes = [user_data, user_data_base64]
  }
}

resource "aws_launch_template" "web" {
  user_data = base64encode(file("boot.sh"))
}

output "script" {
  value = aws_instance.web.user_data
}
