locals {
  greeting = { for key, value in toset(["a", "b"]) : key => "hello ${key}" }
}

data "template_file" "passed_on" {
  count    = 2
  template = "text"
}

output "by_name" {
  value = { for name, it in local.greeting : name => it }
}

output "all" {
  value = values(local.greeting)
}

output "objects" {
  value = data.template_file.passed_on
}
