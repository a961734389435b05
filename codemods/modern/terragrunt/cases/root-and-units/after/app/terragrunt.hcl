include "root" {
  path   = find_in_parent_folders("root.hcl")
  expose = true
}

dependency "old" {
  config_path                            = "../old"
  mock_outputs_merge_strategy_with_state = "shallow"
}

inputs = {
  tier = include.root.locals.tier
}
