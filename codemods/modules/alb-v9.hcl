# terraform-aws-modules/alb/aws, from 8 to 9.
# The comparison of the two releases follows the renames that are not here, and states the old defaults.
format = 1

module {
  rename "create_lb" { to = "create" }
  move "load_balancer_create_timeout" { to = "timeouts.create" }
  move "load_balancer_update_timeout" { to = "timeouts.update" }
  move "load_balancer_delete_timeout" { to = "timeouts.delete" }

  references "lb_id" { to = "id" }
  references "lb_arn" { to = "arn" }
  references "lb_arn_suffix" { to = "arn_suffix" }
  references "lb_dns_name" { to = "dns_name" }
  references "lb_zone_id" { to = "zone_id" }
  references "target_group_arns" {
    to   = "target_groups"
    wrap = [for group in old : group.arn]
  }
  references "target_group_arn_suffixes" {
    to   = "target_groups"
    wrap = [for group in old : group.arn_suffix]
  }
  references "target_group_names" {
    to   = "target_groups"
    wrap = [for group in old : group.name]
  }
  references "http_tcp_listener_arns" {
    to   = "listeners"
    wrap = [for key, listener in old : listener.arn if startswith(key, "http-")]
  }
  references "http_tcp_listener_ids" {
    to   = "listeners"
    wrap = [for key, listener in old : listener.id if startswith(key, "http-")]
  }
  references "https_listener_arns" {
    to   = "listeners"
    wrap = [for key, listener in old : listener.arn if startswith(key, "https-")]
  }
  references "https_listener_ids" {
    to   = "listeners"
    wrap = [for key, listener in old : listener.id if startswith(key, "https-")]
  }
}

# Each target group keeps its position as its key, so that the listeners still find it.
module {
  each "target_groups" {
    rename "backend_port" { to = "port" }
    rename "backend_protocol" { to = "protocol" }
    add "create_attachment" { value = false }
    report "targets" {
      message = "a target group no longer takes `targets`"
      help    = "Set `target_id` in the group, or use `additional_target_group_attachments`."
    }
  }
  to_map "target_groups" {}
}

module {
  each "http_tcp_listeners" {
    where_not = { action_type = "redirect|fixed-response" }
    lacks     = ["forward"]
    key_as    = "target_group_index"

    move "target_group_index" { to = "forward.target_group_key" }
  }
  each "http_tcp_listeners" {
    has = ["forward.target_groups"]

    nested "forward" {
      each "target_groups" {
        rename "target_group_index" { to = "target_group_key" }
      }
    }
    rename "forward" { to = "weighted_forward" }
  }
  each "http_tcp_listeners" {
    remove "action_type" {}
    remove "target_group_index" {}
  }
}

module {
  each "http_tcp_listener_rules" {
    key_as = "http_tcp_listener_index"

    each "actions" {
      rename "target_group_index" { to = "target_group_key" }
      each "target_groups" {
        rename "target_group_index" { to = "target_group_key" }
      }
    }
    each "conditions" {
      move "path_patterns" { to = "path_pattern.values" }
      move "host_headers" { to = "host_header.values" }
      move "http_request_methods" { to = "http_request_method.values" }
      move "source_ips" { to = "source_ip.values" }
      rename "http_headers" {
        to   = "http_header"
        wrap = one(old)
      }
      rename "query_strings" { to = "query_string" }
    }
  }
}

module {
  to_map "http_tcp_listeners" { prefix = "http-" }
}

module {
  to_map "http_tcp_listener_rules" { prefix = "rule-" }
  distribute "http_tcp_listener_rules" {
    into  = "http_tcp_listeners"
    by    = "http_tcp_listener_index"
    under = "rules"
  }
}

module {
  each "https_listeners" {
    where_not = { action_type = "redirect|fixed-response" }
    lacks     = ["forward"]
    key_as    = "target_group_index"

    move "target_group_index" { to = "forward.target_group_key" }
  }
  each "https_listeners" {
    has = ["forward.target_groups"]

    nested "forward" {
      each "target_groups" {
        rename "target_group_index" { to = "target_group_key" }
      }
    }
    rename "forward" { to = "weighted_forward" }
  }
  each "https_listeners" {
    remove "action_type" {}
    remove "target_group_index" {}
    add "protocol" { value = "HTTPS" }
  }
}

module {
  each "https_listener_rules" {
    key_as = "https_listener_index"

    each "actions" {
      rename "target_group_index" { to = "target_group_key" }
      each "target_groups" {
        rename "target_group_index" { to = "target_group_key" }
      }
    }
    each "conditions" {
      move "path_patterns" { to = "path_pattern.values" }
      move "host_headers" { to = "host_header.values" }
      move "http_request_methods" { to = "http_request_method.values" }
      move "source_ips" { to = "source_ip.values" }
      rename "http_headers" {
        to   = "http_header"
        wrap = one(old)
      }
      rename "query_strings" { to = "query_string" }
    }
  }
}

module {
  to_map "https_listeners" { prefix = "https-" }
}

module {
  to_map "https_listener_rules" { prefix = "rule-" }
  distribute "https_listener_rules" {
    into  = "https_listeners"
    by    = "https_listener_index"
    under = "rules"
  }
}

module {
  to_map "extra_ssl_certs" { prefix = "certificate-" }
  distribute "extra_ssl_certs" {
    into  = "https_listeners"
    by    = "https_listener_index"
    under = "additional_certificate_arns"
  }
  each "https_listeners" {
    to_list "additional_certificate_arns" { pick = "certificate_arn" }
  }
}

module {
  join "http_tcp_listeners" { into = "listeners" }
  join "https_listeners" { into = "listeners" }
}

# A rule of the new kind takes one address, so `one()` refuses a list of several.
module {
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
