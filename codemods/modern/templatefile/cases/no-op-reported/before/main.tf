data "template_file" "unset" {
  template = file("${path.module}/unset.tpl")
}

data "template_file" "waits" {
  template   = "text"
  depends_on = [null_resource.first]
}

data "template_file" "read_whole" {
  template = "text"
}

resource "template_file" "in_state" {
  template = "text"
}

output "whole" {
  value = data.template_file.read_whole.template
}
