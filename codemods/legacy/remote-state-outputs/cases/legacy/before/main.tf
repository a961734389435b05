data "terraform_remote_state" "net" {
  backend     = "local"
  environment = "live"
}

locals {
  vpc  = "${data.terraform_remote_state.net.vpc}"
  vpcs = "${data.terraform_remote_state.net.*.vpc}"
}
