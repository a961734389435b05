# terraform-aws-modules/eks/aws, from 19 to 20.
# The comparison of the two releases follows the renames that are not here, and states the old defaults.
format = 1

module {
  where = { manage_aws_auth_configmap = "false" }

  remove "manage_aws_auth_configmap" {}
}

module {
  report "manage_aws_auth_configmap" {
    message = "the module no longer manages the aws-auth ConfigMap"
    help    = "Move the `aws_auth` inputs to a call of `//modules/aws-auth`, or use `access_entries`."
  }
  references "aws_auth_configmap_yaml" { report = "Use `//modules/aws-auth`, or `access_entries`." }
}

module {
  each "cluster_addons" {
    has = ["resolve_conflicts"]

    add "resolve_conflicts_on_create" { value = self.resolve_conflicts }
    rename "resolve_conflicts" { to = "resolve_conflicts_on_update" }
  }
}

# The names of the node's role have gone to the controller's, so the order of these matters.
module {
  folder = "modules/karpenter"

  rename "create_iam_role" { to = "create_node_iam_role" }
  rename "iam_role_arn" { to = "node_iam_role_arn" }
  rename "iam_role_name" { to = "node_iam_role_name" }
  rename "iam_role_use_name_prefix" { to = "node_iam_role_use_name_prefix" }
  rename "iam_role_path" { to = "node_iam_role_path" }
  rename "iam_role_description" { to = "node_iam_role_description" }
  rename "iam_role_max_session_duration" { to = "node_iam_role_max_session_duration" }
  rename "iam_role_permissions_boundary" { to = "node_iam_role_permissions_boundary" }
  rename "iam_role_attach_cni_policy" { to = "node_iam_role_attach_cni_policy" }
  rename "iam_role_additional_policies" { to = "node_iam_role_additional_policies" }
  rename "iam_role_tags" { to = "node_iam_role_tags" }

  rename "create_irsa" { to = "create_iam_role" }
  rename "policies" { to = "iam_role_policies" }
  rename "irsa_policy_name" { to = "iam_policy_name" }
  rename "irsa_ssm_parameter_arns" { to = "ami_id_ssm_parameter_arns" }
  rename "irsa_name" { to = "iam_role_name" }
  rename "irsa_use_name_prefix" { to = "iam_role_use_name_prefix" }
  rename "irsa_path" { to = "iam_role_path" }
  rename "irsa_description" { to = "iam_role_description" }
  rename "irsa_max_session_duration" { to = "iam_role_max_session_duration" }
  rename "irsa_permissions_boundary_arn" { to = "iam_role_permissions_boundary_arn" }
  rename "irsa_tags" { to = "iam_role_tags" }
  add "enable_irsa" { value = true }

  references "irsa_name" { to = "iam_role_name" }
  references "role_name" { to = "node_iam_role_name" }
  references "irsa_arn" { to = "iam_role_arn" }
  references "role_arn" { to = "node_iam_role_arn" }
  references "irsa_unique_id" { to = "iam_role_unique_id" }
  references "role_unique_id" { to = "node_iam_role_unique_id" }
}
