terraform {
  required_providers {
    # archived
    cloudinit = {
      source  = "hashicorp/cloudinit"
      version = ">= 2.0"
    }
  }
}

locals {
  script = "port=80"
}

data "cloudinit_config" "boot" {
  part {
    content = local.script
  }
}

output "boot" {
  value = data.cloudinit_config.boot.rendered
}
