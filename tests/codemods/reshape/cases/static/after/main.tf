resource "acme_box" "a" {
  # since the start
  size    = "s"
  minutes = max((var.a + /* slack */ 1) * 60, 1)

  # The web.
  rule {
    from = 80
    to   = 81
  }

  rule {
    from = 443 # secure
    to   = 444
  }

  log_bucket = <<-EOT
      logs
    EOT

  volume {
    kind = "ssd"
    iops = 3000
  }

  volume {
    kind = "tape"
  }

  labels = {
    a = 1
  }

  port = [
    {
      number = 1
    },
    {
      number = 2
    },
  ]

  lifecycle {
    ignore_changes = [volume[0].kind]
  }

  cpu {
    # Two are enough.
    count   = 2 # measured
    threads = var.threads
  }
}

resource "acme_box" "one_line" {
  cpu {
    count = 1
  }
}

resource "acme_box" "default" {
}

resource "acme_lid" "a" {
  code = var.code

  lock {
    code = var.code

    hint {
      text = "none"
    }
  }

  lifecycle {
    prevent_destroy = true
  }
}

locals {
  new_name = acme_box.a.volume[0].kind
  sites = {
    north = {
      size = "large" # reviewed
    }
    south = { size = "small" }
  }
}

output "name" {
  value = "${local.new_name}!"
}
