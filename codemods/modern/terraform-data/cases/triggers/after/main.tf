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
resource "terraform_data" "deploy" {
  triggers_replace = {
    release  = var.release
    checksum = sha256(var.release)
    replicas = tostring(var.settings.replicas) # a number
  }

  provisioner "local-exec" {
    command = "echo deploy ${self.triggers_replace.release}"
  }

  provisioner "local-exec" {
    when    = destroy
    command = "echo retire ${self.triggers_replace["release"]}"
  }
}

moved {
  from = null_resource.deploy
  to   = terraform_data.deploy
}

resource "terraform_data" "configure" {
  for_each         = toset(["a", "b"])
  triggers_replace = { for name, value in merge(var.settings, { zone = each.key, after = terraform_data.deploy.id }) : name => tostring(value) }
}

moved {
  from = null_resource.configure
  to   = terraform_data.configure
}

resource "terraform_data" "optional" {
  count            = 2
  triggers_replace = try({ for name, value in var.optional : name => tostring(value) }, null)
  depends_on       = [terraform_data.configure]
}

moved {
  from = null_resource.optional
  to   = terraform_data.optional
}

resource "terraform_data" "first_run" {
  triggers_replace = { at = timestamp() }

  lifecycle {
    ignore_changes = [triggers_replace["at"]]
  }
}

moved {
  from = null_resource.first_run
  to   = terraform_data.first_run
}

resource "terraform_data" "follower" {
  lifecycle {
    replace_triggered_by = [terraform_data.first_run, terraform_data.first_run.triggers_replace]
  }
}

moved {
  from = null_resource.follower
  to   = terraform_data.follower
}

output "ids" {
  value = concat([terraform_data.deploy.id], terraform_data.optional[*].id)
}

output "triggers" {
  value = [tomap(terraform_data.deploy.triggers_replace), [for each in terraform_data.configure : each.triggers_replace.zone]]
}
