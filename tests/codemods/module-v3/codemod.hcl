format = 1

module {
  where = { source = "acme/network/aws", version = "*2.*" }

  set "version" { value = "~> 3.0" }
  rename "cidr" { to = "cidr_block" }
  rename "zones" { to = "availability_zones" }
  references "id" { to = "vpc_id" }
}
