locals {
  vpc     = data.terraform_remote_state.net.outputs.vpc
  backend = data.terraform_remote_state.net.backend
}
