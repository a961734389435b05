terraform {
  required_providers {
    template = {
      source  = "hashicorp/template" # archived
      version = "~> 2.2"
    }
  }
}

data "template_file" "script" {
  template = "port=$${port}"
  vars     = { port = 80 }
}

data "template_cloudinit_config" "boot" {
  part {
    content = data.template_file.script.rendered
  }
}

output "boot" {
  value = data.template_cloudinit_config.boot.rendered
}
