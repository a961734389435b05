variable "hosts" {
  default = 2000
}

module "vault" {
  source = "./vault"
}

module "remote" {
  source = "example/token/random"
}

locals {
  host = [for i in flatten([for start in range(0, var.hosts, 1024) : range(start, min(start + 1024, var.hosts))]) : "host-${i}"]
}

locals {
  secret = "key=${module.vault.key}"
}

locals {
  plain = "name=${module.vault.name}"
}

locals {
  unknown = "token=${module.remote.token}"
}
