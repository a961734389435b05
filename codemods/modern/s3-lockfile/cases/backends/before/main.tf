terraform {
  required_version = ">= 1.4"

  backend "s3" {
    bucket         = "states"
    key            = "site"
    dynamodb_table = "state-locks" # shared by all stacks
    encrypt        = true
  }
}
