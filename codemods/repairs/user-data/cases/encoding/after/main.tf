resource "aws_instance" "encoded" {
  ami              = "ami-1"
  user_data_base64 = base64encode(file("boot.sh"))

  lifecycle {
    ignore_changes = [user_data, user_data_base64]
  }
}

resource "aws_launch_template" "heredoc" {
  user_data = base64encode(<<-EOT
    #!/bin/sh
  EOT
  )
}

resource "aws_launch_template" "either" {
  user_data = var.script
}

resource "azurerm_linux_virtual_machine" "plain" {
  custom_data = "${base64encode(file("boot.sh"))}"
}
