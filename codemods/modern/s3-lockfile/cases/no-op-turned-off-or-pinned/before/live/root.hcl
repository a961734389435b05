terraform_version_constraint = "= 1.5.7"

remote_state {
  backend = "s3"
  config  = { dynamodb_table = "locks" }
}
