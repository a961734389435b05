resource "aws_instance" "web" {
  provider   = aws.west
  depends_on = [aws_vpc.main, aws_subnet.a, data.aws_ami.base, module.dns]

  lifecycle {
    ignore_changes = [ami, tags["team.owner"], root_block_device[0].iops, user_data, user_data_base64]
  }

  provisioner "local-exec" {
    when       = destroy
    on_failure = continue
  }
}

resource "aws_vpc" "main" {
  lifecycle {
    ignore_changes = all # all of it
  }
}

module "dns" {
  providers = {
    aws.zone = aws.west
  }
}
