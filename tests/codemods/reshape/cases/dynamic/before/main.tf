resource "acme_box" "a" {
  cores = 2
  rules = concat(var.rules, var.more)

  dynamic "cpu" {
    for_each = var.cpus
    content {
      kind = cpu.value
    }
  }

  dynamic "log" {
    for_each = var.on ? var.logs : {}
    content {
      bucket = "${log.key}-${log.value.name}"
    }
  }

  dynamic "disk" {
    for_each = var.disks
    content {
      kind = "ssd"
      size = disk.value.size
    }
  }

  dynamic "port" {
    # One for each.
    for_each = var.ports
    content {
      number = port.value
    }
  }
}
