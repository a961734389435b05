terraform {
  required_version = ">= 1.1"
}

resource "aws_instance" "app" {
  count = 2

  provisioner "local-exec" {
    command = "echo ${self.private_ip}"
  }
} # the pool

moved {
  from = aws_instance.web
  to   = aws_instance.app
}

module "network" {
  source     = "./net"
  range      = "10.0.0.0/16"
  depends_on = [aws_instance.app]
}

moved {
  from = module.net
  to   = module.network
}

locals {
  first = aws_instance.app[0]
  text  = <<-EOT
    %{for it in aws_instance.app}${it.private_ip}%{endfor} ${module.network.vpc_id}
  EOT
}

output "addresses" {
  value = [
    aws_instance.app[*].private_ip,
    aws_instance.app.*.private_ip,
    aws_instance.app[0]["private_ip"],
    [for it in aws_instance.app : it.private_ip],
    one(aws_instance.app).private_ip,
    local.first.private_ip,
  ]
}
