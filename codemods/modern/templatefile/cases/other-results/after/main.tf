variable "token" {
  sensitive = true
}

data "template_file" "price" {
  template = file("${path.module}/price.tpl")
  vars     = { n = 7 }
}

locals {
  next = tostring(templatefile("${path.module}/next.tpl", { n = "1" }))
}

locals {
  header = "Bearer ${var.token}"
}
