remote_state {
  backend = "s3"
  config = {
    bucket         = "states"
    key            = "${path_relative_to_include()}/state"
    dynamodb_table = "state-locks"
  }
}
