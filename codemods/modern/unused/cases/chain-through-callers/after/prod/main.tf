variable "name" {}

module "app" {
  source = "../app"

  name = var.name
}
