terraform {
  backend "s3" {
    dynamodb_table = "state-locks"
    use_lockfile   = false
  }
}
