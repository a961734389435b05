resource "aws_instance" "encoded" {
  ami       = "ami-1"
  user_data = base64encode(file("boot.sh"))

  lifecycle {
    ignore_changes = [user_data]
  }
}

resource "aws_launch_template" "heredoc" {
  user_data = <<-EOT
    #!/bin/sh
  EOT
}

resource "aws_launch_template" "either" {
  user_data = var.script
}

resource "azurerm_linux_virtual_machine" "plain" {
  custom_data = "${file("boot.sh")}"
}
