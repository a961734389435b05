# terraform-aws-modules/eks/aws, from 20 to 21.
# The comparison of the two releases follows the renames that are not here, and states the old defaults.
format = 1

module {
  rename "cluster_name" { to = "name" }
  rename "cluster_version" { to = "kubernetes_version" }
  rename "create_cluster_primary_security_group_tags" { to = "create_primary_security_group_tags" }
  rename "create_cluster_security_group" { to = "create_security_group" }
  rename "cluster_enabled_log_types" { to = "enabled_log_types" }
  rename "cluster_force_update_version" { to = "force_update_version" }
  rename "cluster_compute_config" { to = "compute_config" }
  rename "cluster_upgrade_policy" { to = "upgrade_policy" }
  rename "cluster_remote_network_config" { to = "remote_network_config" }
  rename "cluster_zonal_shift_config" { to = "zonal_shift_config" }
  rename "cluster_additional_security_group_ids" { to = "additional_security_group_ids" }
  rename "cluster_endpoint_private_access" { to = "endpoint_private_access" }
  rename "cluster_endpoint_public_access" { to = "endpoint_public_access" }
  rename "cluster_endpoint_public_access_cidrs" { to = "endpoint_public_access_cidrs" }
  rename "cluster_ip_family" { to = "ip_family" }
  rename "cluster_service_ipv4_cidr" { to = "service_ipv4_cidr" }
  rename "cluster_service_ipv6_cidr" { to = "service_ipv6_cidr" }
  rename "cluster_encryption_config" { to = "encryption_config" }
  rename "cluster_timeouts" { to = "timeouts" }
  rename "cluster_security_group_id" { to = "security_group_id" }
  rename "cluster_security_group_name" { to = "security_group_name" }
  rename "cluster_security_group_use_name_prefix" { to = "security_group_use_name_prefix" }
  rename "cluster_security_group_description" { to = "security_group_description" }
  rename "cluster_security_group_additional_rules" { to = "security_group_additional_rules" }
  rename "cluster_security_group_tags" { to = "security_group_tags" }
  rename "cluster_encryption_policy_use_name_prefix" { to = "encryption_policy_use_name_prefix" }
  rename "cluster_encryption_policy_name" { to = "encryption_policy_name" }
  rename "cluster_encryption_policy_description" { to = "encryption_policy_description" }
  rename "cluster_encryption_policy_path" { to = "encryption_policy_path" }
  rename "cluster_encryption_policy_tags" { to = "encryption_policy_tags" }
  rename "cluster_addons" { to = "addons" }
  rename "cluster_addons_timeouts" { to = "addons_timeouts" }
  rename "cluster_identity_providers" { to = "identity_providers" }
}

module {
  spread "eks_managed_node_group_defaults" { into = "eks_managed_node_groups" }
}

module {
  spread "self_managed_node_group_defaults" { into = "self_managed_node_groups" }
}

module {
  spread "fargate_profile_defaults" { into = "fargate_profiles" }
}

module {
  each "eks_managed_node_groups" {
    rename "cluster_version" { to = "kubernetes_version" }
    to_map "taints" {}
  }
}

module {
  folder = "modules/eks-managed-node-group"

  rename "cluster_version" { to = "kubernetes_version" }
  to_map "taints" {}
}

module {
  each "self_managed_node_groups" {
    rename "cluster_version" { to = "kubernetes_version" }
    move "delete_timeout" { to = "timeouts.delete" }
    move "mixed_instances_policy.override" { to = "mixed_instances_policy.launch_template.override" }
  }
}

module {
  folder = "modules/self-managed-node-group"

  rename "cluster_version" { to = "kubernetes_version" }
  move "delete_timeout" { to = "timeouts.delete" }
  move "mixed_instances_policy.override" { to = "mixed_instances_policy.launch_template.override" }
}

# These are now always on.
module {
  folder = "modules/karpenter"
  where  = { enable_v1_permissions = "true" }

  remove "enable_v1_permissions" {}
}

module {
  folder = "modules/karpenter"
  where  = { enable_pod_identity = "true" }

  remove "enable_pod_identity" {}
}

module {
  folder = "modules/karpenter"
  where  = { enable_irsa = "false" }

  remove "enable_irsa" {}
}
