# terraform-aws-modules/ecs/aws, from 6 to 7.
# The comparison of the two releases follows the renames that are not here, and states the old defaults.
format = 1

module {
  folder = ".|modules/cluster"

  each "autoscaling_capacity_providers" {
    move "auto_scaling_group_arn" { to = "auto_scaling_group_provider.auto_scaling_group_arn" }
    move "managed_draining" { to = "auto_scaling_group_provider.managed_draining" }
    move "managed_scaling" { to = "auto_scaling_group_provider.managed_scaling" }
    move "managed_termination_protection" { to = "auto_scaling_group_provider.managed_termination_protection" }
  }
  rename "autoscaling_capacity_providers" { to = "capacity_providers" }
  references "autoscaling_capacity_providers" { to = "capacity_providers" }
}

# The cluster no longer takes its capacity providers from its default strategy.
module {
  folder = ".|modules/cluster"
  has    = ["default_capacity_provider_strategy.FARGATE", "default_capacity_provider_strategy.FARGATE_SPOT"]

  add "cluster_capacity_providers" { value = ["FARGATE", "FARGATE_SPOT"] }
}

module {
  folder = ".|modules/cluster"
  has    = ["default_capacity_provider_strategy.FARGATE"]

  add "cluster_capacity_providers" { value = ["FARGATE"] }
}

module {
  folder = ".|modules/cluster"
  has    = ["default_capacity_provider_strategy.FARGATE_SPOT"]

  add "cluster_capacity_providers" { value = ["FARGATE_SPOT"] }
}

module {
  folder = "modules/service"

  to_list "ordered_placement_strategy" {}
}

module {
  folder = "."

  each "services" {
    to_list "ordered_placement_strategy" {}
  }
}

# The roles and the security group have other default names now, which would replace them.
module {
  folder    = "modules/service"
  where_not = { create = "false" }

  add "disable_v7_default_name_description" { value = true }
}

module {
  has = ["services"]

  add "disable_v7_default_name_description" { value = true }
}
