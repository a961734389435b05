terraform {
  required_version = ">= 1.10"

  backend "s3" {
    bucket         = "states"
    key            = "site"
    dynamodb_table = "state-locks" # shared by all stacks
    use_lockfile   = true
    encrypt        = true
  }
}
