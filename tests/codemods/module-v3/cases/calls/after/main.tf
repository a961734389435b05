module "a" {
  source  = "acme/network/aws"
  version = "~> 3.0"

  cidr_block         = "10.0.0.0/16" # the office
  availability_zones = ["a", "b"]
}

module "both_names" {
  source     = "acme/network/aws"
  version    = "2.0.0"
  cidr       = "10.1.0.0/16"
  cidr_block = "10.2.0.0/16"
}

module "other" {
  source = "acme/queue/aws"
  cidr   = "kept"
}

output "ids" {
  value = [module.a.vpc_id, module.both_names.id, module.other.id]
}
