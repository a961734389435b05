variable "script" {
  type = string
}

data "template_file" "boot" {
  template = file("${path.module}/boot.tpl")

  vars = {
    here   = path.module
    script = var.script
  }
}
