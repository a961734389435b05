terraform {
  required_version = ">= 1.10"

  backend "s3" {
    bucket       = "states"
    key          = "site"
    use_lockfile = true
  }
}

data "terraform_remote_state" "network" {
  backend = "s3"
  config = {
    bucket = "states"
    key    = "network"
  }
}
