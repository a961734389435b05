resource "acme_box" "a" {
  # Two are enough.
  cores   = 2 # measured
  threads = var.threads
  legacy  = true # since the start
  size    = "small"
  minutes = var.a + /* slack */ 1
  rules = [
    # The web.
    { from = 80, "to" : 81 },
    {
      from = 443 # secure
      to   = 444
    },
  ]

  log {
    bucket = <<-EOT
      logs
    EOT
  }

  disk {
    kind = "ssd"
  }

  disk {
    kind = "tape"
  }

  labels {
    a = 1
  }

  port {
    number = 1
  }

  port {
    number = 2
  }

  lifecycle {
    ignore_changes = [disk[0].kind]
  }
}

resource "acme_box" "one_line" { cores = 1 }

resource "acme_box" "default" {
  size = "default"
}

resource "acme_lid" "a" {
  code = var.code
}

locals {
  old_name = acme_box.a.disk[0].kind
  sites = {
    north = {
      size = "small" # reviewed
    }
    south = { size = "small" }
  }
}

output "name" {
  value = "${local.old_name}!"
}
