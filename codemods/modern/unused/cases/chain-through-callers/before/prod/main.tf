variable "zone" {}

variable "name" {}

locals {
  zone = lower(var.zone)
}

module "app" {
  source = "../app"

  name = var.name
  zone = local.zone
}
