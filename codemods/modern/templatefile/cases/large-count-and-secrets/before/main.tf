variable "hosts" {
  default = 2000
}

module "vault" {
  source = "./vault"
}

module "remote" {
  source = "example/token/random"
}

data "template_file" "host" {
  count    = var.hosts
  template = "host-$${index}"
  vars     = { index = count.index }
}

data "template_file" "secret" {
  template = "key=$${key}"
  vars     = { key = module.vault.key }
}

data "template_file" "plain" {
  template = "name=$${name}"
  vars     = { name = module.vault.name }
}

data "template_file" "unknown" {
  template = "token=$${token}"
  vars     = { token = module.remote.token }
}
