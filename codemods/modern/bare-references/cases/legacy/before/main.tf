resource "aws_instance" "web" {
  provider   = "aws.west"
  depends_on = ["aws_vpc.main", "aws_subnet.a.0", "data.aws_ami.base.id", "module.dns.zone"]

  lifecycle {
    ignore_changes = ["nothing", "ami", "tags.team.owner", "volume_tags.%", "root_block_device.0.iops", "user_"]
  }

  provisioner "local-exec" {
    when       = "destroy"
    on_failure = "continue"
  }
}

resource "aws_vpc" "main" {
  lifecycle {
    ignore_changes = ["*"] # all of it
  }
}

module "dns" {
  providers = {
    "aws.zone" = "aws.west"
  }
}
