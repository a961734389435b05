variable "release" {
  type    = string
  default = "r1"
}

variable "settings" {
  default = { replicas = 3, debug = false }
}

variable "optional" {
  type    = map(string)
  default = null
}

# Runs once for each release.
resource "null_resource" "deploy" {
  triggers = {
    release  = var.release
    checksum = sha256(var.release)
    replicas = var.settings.replicas # a number
  }

  provisioner "local-exec" {
    command = "echo deploy ${self.triggers.release}"
  }

  provisioner "local-exec" {
    when    = destroy
    command = "echo retire ${self.triggers["release"]}"
  }
}

resource "null_resource" "configure" {
  for_each = toset(["a", "b"])
  triggers = merge(var.settings, { zone = each.key, after = null_resource.deploy.id })
}

resource "null_resource" "optional" {
  count      = 2
  triggers   = var.optional
  depends_on = [null_resource.configure]
}

resource "null_resource" "first_run" {
  triggers = { at = timestamp() }

  lifecycle {
    ignore_changes = [triggers["at"]]
  }
}

resource "null_resource" "follower" {
  lifecycle {
    replace_triggered_by = [null_resource.first_run, null_resource.first_run.triggers]
  }
}

output "ids" {
  value = concat([null_resource.deploy.id], null_resource.optional[*].id)
}

output "triggers" {
  value = [null_resource.deploy.triggers, [for each in null_resource.configure : each.triggers.zone]]
}
