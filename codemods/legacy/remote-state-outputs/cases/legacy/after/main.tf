data "terraform_remote_state" "net" {
  backend   = "local"
  workspace = "live"
}

locals {
  vpc  = "${data.terraform_remote_state.net.outputs.vpc}"
  vpcs = "${data.terraform_remote_state.net.*.outputs.vpc}"
}
