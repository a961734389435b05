data "aws_subnet_ids" "all" {
  vpc_id = "vpc-1"
}

module "web" {
  source  = "./web"
  subnets = ["${data.aws_subnet_ids.all.ids}"]
}

locals {
  first  = "${element(compact(data.aws_subnet_ids.all.ids), 0)}"
  flat   = "${element(flatten(data.aws_subnet_ids.all.*.ids), 0)}"
  sorted = "${element(sort(data.aws_subnet_ids.all.ids), 0)}"
}
