include "base" {
  path = "${get_terragrunt_dir()}/../terragrunt.hcl"
}

skip = get_env("STAGE") != "prod"
