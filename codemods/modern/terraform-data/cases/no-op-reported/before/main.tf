variable "token" {
  sensitive = true
}

resource "null_resource" "whole" {}

output "whole" {
  value = null_resource.whole
}

resource "null_resource" "watched" {
  triggers = { token = var.token }
}

resource "terraform_data" "watcher" {
  lifecycle {
    replace_triggered_by = [null_resource.watched]
  }
}

resource "null_resource" "watcher" {}
