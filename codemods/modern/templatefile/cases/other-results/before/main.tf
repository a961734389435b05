variable "token" {
  sensitive = true
}

data "template_file" "price" {
  template = file("${path.module}/price.tpl")
  vars     = { n = 7 }
}

data "template_file" "next" {
  template = file("${path.module}/next.tpl")
  vars     = { n = 1 }
}

data "template_file" "header" {
  template = "Bearer $${token}"
  vars     = { token = var.token }
}
