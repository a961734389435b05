resource "aws_instance" "web" {
  count = 2
}

locals {
  indexed = "${aws_instance.web[1].root_block_device[0].volume_id}"
  splat   = "${aws_instance.web[*].root_block_device[0].volume_id}"
  stays   = "${aws_instance.web.*.id[0]}"
  dotted  = "${aws_instance.web[0].tags["team.owner"]}"
  in_set  = "${tolist(aws_instance.web[0].security_groups)[0]}"
  stage   = "${terraform.workspace}"
}
