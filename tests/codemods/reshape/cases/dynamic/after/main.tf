resource "acme_box" "a" {
  dynamic "rule" {
    for_each = concat(var.rules, var.more)[*]

    content {
      from = lookup(rule.value, "from", null)
      to   = lookup(rule.value, "to", null)
    }
  }

  log_bucket = one([for log_key, log in(var.on ? var.logs : {}) : "${log_key}-${log.name}"])

  dynamic "cpu" {
    for_each = var.cpus
    content {
      kind  = cpu.value
      count = 2
    }
  }

  dynamic "volume" {
    for_each = var.disks
    content {
      kind = "ssd"
      size = volume.value.size
      iops = 3000
    }
  }

  # One for each.
  port = [for port in var.ports : {
    number = port
  }]
}
