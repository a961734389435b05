data "template_file" "greeting" {
  for_each = toset(["a", "b"])
  template = "hello $${name}"
  vars     = { name = each.key }
}

data "template_file" "passed_on" {
  count    = 2
  template = "text"
}

output "by_name" {
  value = { for name, it in data.template_file.greeting : name => it.rendered }
}

output "all" {
  value = values(data.template_file.greeting)[*].rendered
}

output "objects" {
  value = data.template_file.passed_on
}
