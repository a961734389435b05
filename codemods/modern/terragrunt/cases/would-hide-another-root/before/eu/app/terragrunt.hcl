include "account" {
  path = find_in_parent_folders("root.hcl")
}

include "region" {
  path = find_in_parent_folders()
}
