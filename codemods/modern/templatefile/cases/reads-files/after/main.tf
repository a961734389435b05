variable "script" {
  type = string
}

locals {
  boot = templatefile("${path.module}/boot.tpl", {
    here   = path.module
    script = var.script
  })
}
