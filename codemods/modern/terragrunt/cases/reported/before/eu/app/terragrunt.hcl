include "root" {
  path = find_in_parent_folders()
}

include "region" {
  path = find_in_parent_folders("root.hcl")
}

retryable_errors = [".*"]

dependency "net" {
  config_path = "../net"
}

inputs = {
  cidr = dependency.net.inputs.cidr
}
