format = 1

resource "aws_instance" "web" {
  rename_block { name = "app" }
  references "public_ip" { to = "private_ip" }
}

module "net" {
  rename_block { name = "network" }
}

variable "cidr" {
  rename_block { name = "range" }
}

output "id" {
  rename_block { name = "vpc_id" }
}
