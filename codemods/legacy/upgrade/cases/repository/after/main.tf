provider "aws" {
  region = "eu-west-1"
}

variable "zones" {
  type    = list(string)
  default = ["a", "b", "c"]
}

module "pool" {
  source      = "./modules/pool"
  count_value = floor(length(var.zones) / 2) # one for each pair
  verbose     = true

  tags = {
    "cost:centre" = "42"
  }
}

output "names" {
  value = module.pool.names
}
