variable "text" {
  default = "hello $${who}"
}

data "template_file" "printed" {
  template = "$${host}:$${port}"
  vars     = { host = "example.com", port = 443 }
}

data "template_file" "counted" {
  count = 2

  template = <<-EOT
    node-${count.index} in $${zone}
  EOT

  vars = {
    zone = element(["a", "b"], count.index)
  }
}

data "template_file" "computed" {
  template = "%%{if on == \"true\"}yes%%{endif}"
  vars     = { on = true }
}

data "template_file" "given" {
  template = var.text
  vars     = { who = "you" }
}

data "template_file" "chosen" {
  template = (var.text == ""
    ? "none"
  : var.text)
  vars = { who = "me" }
}

output "texts" {
  value = [
    data.template_file.printed.rendered,
    data.template_file.counted[*].rendered,
    data.template_file.computed.rendered,
    data.template_file.given.rendered,
    data.template_file.chosen.rendered,
  ]
}
