locals {
  script = filebase64("boot.sh")
}

resource "aws_instance" "plain" {
  user_data = file("boot.sh")
}

resource "aws_launch_template" "encoded" {
  user_data = var.boots ? local.script : null
}

resource "azurerm_virtual_machine" "encodes_by_itself" {
  os_profile {
    custom_data = file("boot.sh")
  }
}
