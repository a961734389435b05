terraform {
  required_version = ">= 0.14"
}

resource "aws_instance" "web" {
  count = 2

  provisioner "local-exec" {
    command = "echo ${self.public_ip}"
  }
} # the pool

module "net" {
  source     = "./net"
  cidr       = "10.0.0.0/16"
  depends_on = [aws_instance.web]
}

locals {
  first = aws_instance.web[0]
  text  = <<-EOT
    %{for it in aws_instance.web}${it.public_ip}%{endfor} ${module.net.id}
  EOT
}

output "addresses" {
  value = [
    aws_instance.web[*].public_ip,
    aws_instance.web.*.public_ip,
    aws_instance.web[0]["public_ip"],
    [for it in aws_instance.web : it.public_ip],
    one(aws_instance.web).public_ip,
    local.first.public_ip,
  ]
}
