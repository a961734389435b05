terraform {
  required_version = ">= 1.10"

  backend "s3" {
    bucket         = "states"
    key            = "site"
    dynamodb_table = "state-locks"
    use_lockfile   = true
  }
}

data "terraform_remote_state" "network" {
  backend = "s3"
  config = {
    bucket         = "states"
    key            = "network"
    dynamodb_table = "state-locks"
  }
}
