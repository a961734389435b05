include "base" {
  path = "${get_terragrunt_dir()}/../root.hcl"
}

exclude {
  if      = get_env("STAGE") != "prod"
  no_run  = true
  actions = ["all_except_output"]
}
