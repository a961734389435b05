include {
  path   = find_in_parent_folders()
  expose = true
}

dependency "old" {
  config_path                   = "../old"
  mock_outputs_merge_with_state = true
}

inputs = {
  tier = include.locals.tier
}
