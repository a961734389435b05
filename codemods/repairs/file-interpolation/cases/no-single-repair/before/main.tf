resource "aws_instance" "windows" {
  user_data = "${file("setup.ps1") -Name ${var.name}}"
}

resource "aws_instance" "unquoted" {
  user_data = ${file(boot.sh)}
}

resource "aws_instance" "joined" {
  user_data = ${path.module}/boot.sh
}
