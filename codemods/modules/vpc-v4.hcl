# terraform-aws-modules/vpc/aws, from 3 to 4.
# The comparison of the two releases follows the renames, and states the old defaults.
format = 1

# One input was the default for all kinds of subnet.
module {
  has = ["assign_ipv6_address_on_creation", "public_subnets"]

  add "public_subnet_assign_ipv6_address_on_creation" { value = self.assign_ipv6_address_on_creation }
}

module {
  has = ["assign_ipv6_address_on_creation", "private_subnets"]

  add "private_subnet_assign_ipv6_address_on_creation" { value = self.assign_ipv6_address_on_creation }
}

module {
  has = ["assign_ipv6_address_on_creation", "database_subnets"]

  add "database_subnet_assign_ipv6_address_on_creation" { value = self.assign_ipv6_address_on_creation }
}

module {
  has = ["assign_ipv6_address_on_creation", "elasticache_subnets"]

  add "elasticache_subnet_assign_ipv6_address_on_creation" { value = self.assign_ipv6_address_on_creation }
}

module {
  has = ["assign_ipv6_address_on_creation", "redshift_subnets"]

  add "redshift_subnet_assign_ipv6_address_on_creation" { value = self.assign_ipv6_address_on_creation }
}

module {
  has = ["assign_ipv6_address_on_creation", "intra_subnets"]

  add "intra_subnet_assign_ipv6_address_on_creation" { value = self.assign_ipv6_address_on_creation }
}

module {
  has = ["assign_ipv6_address_on_creation", "outpost_subnets"]

  add "outpost_subnet_assign_ipv6_address_on_creation" { value = self.assign_ipv6_address_on_creation }
}

module {
  remove "assign_ipv6_address_on_creation" {}
}
