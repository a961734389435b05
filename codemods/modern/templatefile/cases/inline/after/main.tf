variable "text" {
  default = "hello $${who}"
}

locals {
  printed = "example.com:443"
}

locals {
  counted = [for i in range(2) : <<-EOT
    node-${i} in ${element(["a", "b"], i)}
  EOT
  ]
}

locals {
  computed_template = "%%{if on == \"true\"}yes%%{endif}"
  computed          = templatestring(local.computed_template, { on = "true" })
}

locals {
  given = templatestring(var.text, { who = "you" })
}

locals {
  chosen_template = (var.text == ""
    ? "none"
  : var.text)
  chosen = templatestring(local.chosen_template, { who = "me" })
}

output "texts" {
  value = [
    local.printed,
    local.counted,
    local.computed,
    local.given,
    local.chosen,
  ]
}
