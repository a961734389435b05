# terraform-aws-modules/ecs/aws, from 5 to 6.
# The comparison of the two releases follows the renames that are not here, and states the old defaults.
format = 1

module {
  folder = ".|modules/cluster"

  each "fargate_capacity_providers" {
    move "default_capacity_provider_strategy.weight" { to = "weight" }
    move "default_capacity_provider_strategy.base" { to = "base" }
  }
}

module {
  folder    = ".|modules/cluster"
  where_not = { default_capacity_provider_use_fargate = "false" }

  rename "fargate_capacity_providers" { to = "default_capacity_provider_strategy" }
  remove "default_capacity_provider_use_fargate" {}
}

# What holds for the folder `service` also holds for each of `services` in the root.
module {
  folder = "modules/service"

  spread "container_definition_defaults" { into = "container_definitions" }
}

module {
  folder = "."

  each "services" {
    spread "container_definition_defaults" { into = "container_definitions" }
  }
}

module {
  folder = "modules/service"

  change "service_connect_configuration.service" { wrap = [old] }
  each "iam_role_statements" {
    rename "conditions" { to = "condition" }
  }
  to_list "iam_role_statements" {}
  each "task_exec_iam_statements" {
    rename "conditions" { to = "condition" }
  }
  to_list "task_exec_iam_statements" {}
  each "tasks_iam_role_statements" {
    rename "conditions" { to = "condition" }
  }
  to_list "tasks_iam_role_statements" {}
}

module {
  folder = "."

  each "services" {
    change "service_connect_configuration.service" { wrap = [old] }
    each "iam_role_statements" {
      rename "conditions" { to = "condition" }
    }
    to_list "iam_role_statements" {}
    each "task_exec_iam_statements" {
      rename "conditions" { to = "condition" }
    }
    to_list "task_exec_iam_statements" {}
    each "tasks_iam_role_statements" {
      rename "conditions" { to = "condition" }
    }
    to_list "tasks_iam_role_statements" {}
  }
}

module {
  folder = "modules/service"

  each "container_definitions" {
    rename "dependencies" { to = "dependsOn" }
  }
}

module {
  folder = "."

  each "services" {
    each "container_definitions" {
      rename "dependencies" { to = "dependsOn" }
    }
  }
}

# A rule of the new kind takes one address, so `one()` refuses a list of several.
module {
  folder = "modules/service"

  join "security_group_rules" {
    into  = "security_group_ingress_rules"
    where = { type = "ingress" }
  }
  join "security_group_rules" {
    into  = "security_group_egress_rules"
    where = { type = "egress" }
  }
  each "security_group_ingress_rules" {
    where = { protocol = "-1|all" }

    remove "from_port" {}
    remove "to_port" {}
    set "protocol" { value = "-1" }
  }
  each "security_group_ingress_rules" {
    remove "type" {}
    rename "protocol" { to = "ip_protocol" }
    rename "source_security_group_id" { to = "referenced_security_group_id" }
    rename "cidr_blocks" {
      to   = "cidr_ipv4"
      wrap = one(old)
    }
    rename "ipv6_cidr_blocks" {
      to   = "cidr_ipv6"
      wrap = one(old)
    }
    rename "prefix_list_ids" {
      to   = "prefix_list_id"
      wrap = one(old)
    }
  }
  each "security_group_egress_rules" {
    where = { protocol = "-1|all" }

    remove "from_port" {}
    remove "to_port" {}
    set "protocol" { value = "-1" }
  }
  each "security_group_egress_rules" {
    remove "type" {}
    rename "protocol" { to = "ip_protocol" }
    rename "source_security_group_id" { to = "referenced_security_group_id" }
    rename "cidr_blocks" {
      to   = "cidr_ipv4"
      wrap = one(old)
    }
    rename "ipv6_cidr_blocks" {
      to   = "cidr_ipv6"
      wrap = one(old)
    }
    rename "prefix_list_ids" {
      to   = "prefix_list_id"
      wrap = one(old)
    }
  }
}

module {
  folder = "."

  each "services" {
    join "security_group_rules" {
      into  = "security_group_ingress_rules"
      where = { type = "ingress" }
    }
    join "security_group_rules" {
      into  = "security_group_egress_rules"
      where = { type = "egress" }
    }
    each "security_group_ingress_rules" {
      where = { protocol = "-1|all" }

      remove "from_port" {}
      remove "to_port" {}
      set "protocol" { value = "-1" }
    }
    each "security_group_ingress_rules" {
      remove "type" {}
      rename "protocol" { to = "ip_protocol" }
      rename "source_security_group_id" { to = "referenced_security_group_id" }
      rename "cidr_blocks" {
        to   = "cidr_ipv4"
        wrap = one(old)
      }
      rename "ipv6_cidr_blocks" {
        to   = "cidr_ipv6"
        wrap = one(old)
      }
      rename "prefix_list_ids" {
        to   = "prefix_list_id"
        wrap = one(old)
      }
    }
    each "security_group_egress_rules" {
      where = { protocol = "-1|all" }

      remove "from_port" {}
      remove "to_port" {}
      set "protocol" { value = "-1" }
    }
    each "security_group_egress_rules" {
      remove "type" {}
      rename "protocol" { to = "ip_protocol" }
      rename "source_security_group_id" { to = "referenced_security_group_id" }
      rename "cidr_blocks" {
        to   = "cidr_ipv4"
        wrap = one(old)
      }
      rename "ipv6_cidr_blocks" {
        to   = "cidr_ipv6"
        wrap = one(old)
      }
      rename "prefix_list_ids" {
        to   = "prefix_list_id"
        wrap = one(old)
      }
    }
  }
}

module {
  folder = "modules/service"

  references "task_definition_family_revision" {
    to   = "task_definition_arn"
    wrap = split("/", old)[1]
  }
}
