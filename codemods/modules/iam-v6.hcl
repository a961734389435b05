# terraform-aws-modules/iam/aws, from 5 to 6.
# The comparison of the two releases follows the renames that are not here, and states the old defaults.
format = 1

module {
  folder     = "modules/iam-account"
  where_not  = { get_caller_identity = "false" }
  needs_data = { aws_caller_identity = "current" }

  references "caller_identity_account_id" { value = data.aws_caller_identity.current.account_id }
  references "caller_identity_arn" { value = data.aws_caller_identity.current.arn }
  references "caller_identity_user_id" { value = data.aws_caller_identity.current.user_id }
}

module {
  folder     = "modules/iam-group-with-policies"
  lacks      = ["aws_account_id"]
  needs_data = { aws_caller_identity = "current" }

  references "aws_account_id" { value = data.aws_caller_identity.current.account_id }
}

# A name is now a prefix unless the call says otherwise.
module {
  folder = "modules/iam-assumable-role|modules/iam-assumable-role-with-oidc|modules/iam-role-for-service-accounts-eks"
  has    = ["role_name"]

  add "use_name_prefix" { value = false }
}

module {
  folder = "modules/iam-account"

  references "caller_identity_account_id" { report = "Read `account_id` from a `data \"aws_caller_identity\"` of your own." }
  references "caller_identity_arn" { report = "Read `arn` from a `data \"aws_caller_identity\"` of your own." }
  references "caller_identity_user_id" { report = "Read `user_id` from a `data \"aws_caller_identity\"` of your own." }
  remove "get_caller_identity" {}
}

# These outputs only repeated an input.
module {
  folder    = "modules/iam-policy|modules/iam-read-only-policy"
  where_not = { create_policy = "false" }

  references "description" { value = try(self.description, "IAM Policy") }
  references "path" { value = try(self.path, "/") }
}

module {
  folder = "modules/iam-policy"

  rename "create_policy" { to = "create" }
}

module {
  folder = "modules/iam-read-only-policy"

  rename "name_prefix" {
    to   = "name"
    wrap = trimsuffix(old, "-")
  }
  rename "additional_policy_json" {
    to   = "source_inline_policy_documents"
    wrap = [old]
  }
}

module {
  folder = "modules/iam-user"

  references "pgp_key" { value = try(self.pgp_key, "") }
  references "policy_arns" { value = try(self.policy_arns, []) }
  references "iam_user_name" { to = "name" }
  references "iam_user_arn" { to = "arn" }
  references "iam_user_unique_id" { to = "unique_id" }
  references "iam_access_key_key_fingerprint" { to = "access_key_fingerprint" }
  references "iam_user_ssh_key_ssh_public_key_id" { to = "ssh_key_public_key_id" }
  references "iam_user_ssh_key_fingerprint" { to = "ssh_key_fingerprint" }
  references "iam_user_login_profile_key_fingerprint" { to = "login_profile_key_fingerprint" }
  references "iam_user_login_profile_encrypted_password" { to = "login_profile_encrypted_password" }
  references "iam_user_login_profile_password" { to = "login_profile_password" }
  references "iam_access_key_id" { to = "access_key_id" }
  references "iam_access_key_secret" { to = "access_key_secret" }
  references "iam_access_key_encrypted_secret" { to = "access_key_encrypted_secret" }
  references "iam_access_key_ses_smtp_password_v4" { to = "access_key_ses_smtp_password_v4" }
  references "iam_access_key_encrypted_ses_smtp_password_v4" { to = "access_key_encrypted_ses_smtp_password_v4" }
  references "iam_access_key_status" { to = "access_key_status" }

  rename "create_user" { to = "create" }
  rename "create_iam_user_login_profile" { to = "create_login_profile" }
  rename "create_iam_access_key" { to = "create_access_key" }
  rename "iam_access_key_status" { to = "access_key_status" }
  rename "upload_iam_user_ssh_key" { to = "create_ssh_key" }
  to_map "policy_arns" { prefix = "policy" }
  rename "policy_arns" { to = "policies" }
}

module {
  folder     = "modules/iam-group-with-policies"
  new_folder = "modules/iam-group"

  rename "create_group" { to = "create" }
  rename "group_users" { to = "users" }
  rename "aws_account_id" { to = "users_account_id" }
  rename "attach_iam_self_management_policy" { to = "enable_self_management_permissions" }
  rename "iam_self_management_policy_name_prefix" {
    to   = "policy_name"
    wrap = trimsuffix(old, "-")
  }
  to_map "custom_group_policy_arns" { prefix = "policy" }
  rename "custom_group_policy_arns" { to = "policies" }

  references "group_arn" { to = "arn" }
  references "group_name" { to = "name" }
  references "group_users" { to = "users" }
}

module {
  folder    = "modules/iam-group-with-policies"
  where_not = { enable_self_management_permissions = "false" }

  add "policy_name" { value = "IAMSelfManagement" }
}

module {
  folder     = "modules/iam-github-oidc-provider"
  new_folder = "modules/iam-oidc-provider"
}

# Four folders for roles became two.
module {
  folder     = "modules/iam-assumable-role|modules/iam-assumable-role-with-oidc|modules/iam-github-oidc-role"
  new_folder = "modules/iam-role"
}

module {
  folder     = "modules/iam-role-for-service-accounts-eks"
  new_folder = "modules/iam-role-for-service-accounts"

  rename "role_policy_arns" { to = "policies" }
  rename "assume_role_condition_test" { to = "trust_condition_test" }
  rename "ebs_csi_kms_cmk_ids" { to = "ebs_csi_kms_cmk_arns" }
}

module {
  folder = "modules/iam-assumable-role|modules/iam-assumable-role-with-oidc|modules/iam-role-for-service-accounts-eks"

  references "iam_role_path" { value = try(self.role_path, "/") }
  references "iam_role_arn" { to = "arn" }
  references "iam_role_name" { to = "name" }
  references "iam_role_unique_id" { to = "unique_id" }

  rename "create_role" { to = "create" }
  rename "role_name" { to = "name" }
  rename "role_path" { to = "path" }
  rename "role_description" { to = "description" }
  rename "role_permissions_boundary_arn" { to = "permissions_boundary" }
  rename "role_name_prefix" {
    to   = "name"
    wrap = trimsuffix(old, "-")
  }
}

# It is now always true.
module {
  folder = "modules/iam-assumable-role|modules/iam-assumable-role-with-oidc|modules/iam-github-oidc-role|modules/iam-role-for-service-accounts-eks"
  where  = { force_detach_policies = "true" }

  remove "force_detach_policies" {}
}

module {
  folder = "modules/iam-assumable-role|modules/iam-assumable-role-with-oidc|modules/iam-role-for-service-accounts-eks"
  where  = { allow_self_assume_role = "false" }

  remove "allow_self_assume_role" {}
}

module {
  folder = "modules/iam-github-oidc-role"

  references "path" { value = try(self.path, "/") }

  rename "permissions_boundary_arn" { to = "permissions_boundary" }
  rename "provider_url" { to = "github_provider" }
  rename "additional_trust_policy_conditions" { to = "trust_policy_conditions" }
  rename "name_prefix" {
    to   = "name"
    wrap = trimsuffix(old, "-")
  }
  rename "audience" {
    to   = "oidc_audiences"
    wrap = [old]
  }
}

module {
  folder    = "modules/iam-github-oidc-role"
  where_not = { create = "false" }

  add "enable_github_oidc" { value = true }
}

module {
  folder = "modules/iam-github-oidc-role"
  where  = { subject_condition = "StringEquals" }

  rename "subjects" { to = "oidc_subjects" }
  remove "subject_condition" {}
}

module {
  folder = "modules/iam-github-oidc-role"
  lacks  = ["subject_condition"]

  rename "subjects" { to = "oidc_wildcard_subjects" }
}

module {
  folder = "modules/iam-github-oidc-role"
  where  = { subject_condition = "StringLike" }

  rename "subjects" { to = "oidc_wildcard_subjects" }
  remove "subject_condition" {}
}

module {
  folder = "modules/iam-assumable-role-with-oidc"

  add "enable_oidc" { value = true }
  rename "provider_url" {
    to   = "oidc_provider_urls"
    wrap = [old]
  }
  rename "provider_urls" { to = "oidc_provider_urls" }
  rename "aws_account_id" { to = "oidc_account_id" }
  rename "oidc_fully_qualified_subjects" { to = "oidc_subjects" }
  rename "oidc_subjects_with_wildcards" { to = "oidc_wildcard_subjects" }
  rename "oidc_fully_qualified_audiences" { to = "oidc_audiences" }
  rename "provider_trust_policy_conditions" { to = "trust_policy_conditions" }
  to_map "role_policy_arns" { prefix = "policy" }
  rename "role_policy_arns" { to = "policies" }
  remove "number_of_role_policy_arns" {}
}

module {
  folder = "modules/iam-assumable-role|modules/iam-assumable-role-with-oidc"
  has    = ["inline_policy_statements"]

  each "inline_policy_statements" {
    rename "conditions" { to = "condition" }
  }
  to_map "inline_policy_statements" {
    key    = "sid"
    prefix = "Statement"
  }
  rename "inline_policy_statements" { to = "inline_policy_permissions" }
  add "create_inline_policy" { value = true }
}

module {
  folder = "modules/iam-assumable-role"

  references "role_requires_mfa" { value = try(self.role_requires_mfa, true) }
  references "iam_instance_profile_path" { value = try(self.path, "/") }
  references "iam_instance_profile_arn" { to = "instance_profile_arn" }
  references "iam_instance_profile_name" { to = "instance_profile_name" }
  references "iam_instance_profile_id" { to = "instance_profile_id" }

  to_map "custom_role_policy_arns" { prefix = "policy" }
  rename "custom_role_policy_arns" { to = "policies" }
  remove "number_of_custom_role_policy_arns" {}
}

module {
  folder = "modules/iam-assumable-role"
  where  = { attach_admin_policy = "true" }

  set "policies.admin" { value = try(self.admin_role_policy_arn, "arn:aws:iam::aws:policy/AdministratorAccess") }
  remove "attach_admin_policy" {}
  remove "admin_role_policy_arn" {}
}

module {
  folder = "modules/iam-assumable-role"
  where  = { attach_admin_policy = "false" }

  remove "attach_admin_policy" {}
  remove "admin_role_policy_arn" {}
}

module {
  folder = "modules/iam-assumable-role"
  where  = { attach_poweruser_policy = "true" }

  set "policies.poweruser" { value = try(self.poweruser_role_policy_arn, "arn:aws:iam::aws:policy/PowerUserAccess") }
  remove "attach_poweruser_policy" {}
  remove "poweruser_role_policy_arn" {}
}

module {
  folder = "modules/iam-assumable-role"
  where  = { attach_poweruser_policy = "false" }

  remove "attach_poweruser_policy" {}
  remove "poweruser_role_policy_arn" {}
}

module {
  folder = "modules/iam-assumable-role"
  where  = { attach_readonly_policy = "true" }

  set "policies.readonly" { value = try(self.readonly_role_policy_arn, "arn:aws:iam::aws:policy/ReadOnlyAccess") }
  remove "attach_readonly_policy" {}
  remove "readonly_role_policy_arn" {}
}

module {
  folder = "modules/iam-assumable-role"
  where  = { attach_readonly_policy = "false" }

  remove "attach_readonly_policy" {}
  remove "readonly_role_policy_arn" {}
}

# The trust policy is now written out as a statement. Its principals and its conditions are gathered in maps,
# whose keys are in the order of the rules, and the last rule makes lists of those.
module {
  folder = "modules/iam-assumable-role"
  lacks  = ["custom_role_trust_policy"]

  move "trusted_role_actions" {
    to   = "trust_policy_permissions.Trusted.actions"
    wrap = distinct(concat(["sts:AssumeRole"], old))
  }
  add "trust_policy_permissions.Trusted.actions" { value = ["sts:AssumeRole", "sts:TagSession"] }
  to_map "trust_policy_conditions" { prefix = "custom" }
  move "trust_policy_conditions" { to = "trust_policy_permissions.Trusted.condition" }
}

module {
  folder = "modules/iam-assumable-role"
  has    = ["trusted_role_arns", "trust_policy_permissions.Trusted"]

  set "trust_policy_permissions.Trusted.principals.aws.type" { value = "AWS" }
  move "trusted_role_arns" { to = "trust_policy_permissions.Trusted.principals.aws.identifiers" }
}

module {
  folder = "modules/iam-assumable-role"
  has    = ["trusted_role_services", "trust_policy_permissions.Trusted"]

  set "trust_policy_permissions.Trusted.principals.services.type" { value = "Service" }
  move "trusted_role_services" { to = "trust_policy_permissions.Trusted.principals.services.identifiers" }
}

module {
  folder = "modules/iam-assumable-role"
  has    = ["role_sts_externalid", "trust_policy_permissions.Trusted"]

  references "role_sts_externalid" { value = self.role_sts_externalid }
  set "trust_policy_permissions.Trusted.condition.external_id" {
    value = {
      test     = "StringEquals"
      variable = "sts:ExternalId"
      values   = flatten([self.role_sts_externalid])
    }
  }
  remove "role_sts_externalid" {}
}

module {
  folder    = "modules/iam-assumable-role"
  has       = ["trust_policy_permissions.Trusted"]
  where_not = { role_requires_mfa = "false" }

  set "trust_policy_permissions.Trusted.condition.mfa" {
    value = {
      test     = "Bool"
      variable = "aws:MultiFactorAuthPresent"
      values   = ["true"]
    }
  }
  set "trust_policy_permissions.Trusted.condition.mfa_age" {
    value = {
      test     = "NumericLessThan"
      variable = "aws:MultiFactorAuthAge"
      values   = [try(self.mfa_age, 86400)]
    }
  }
  remove "role_requires_mfa" {}
  remove "mfa_age" {}
}

module {
  folder = "modules/iam-assumable-role"
  where  = { role_requires_mfa = "false" }

  remove "role_requires_mfa" {}
  remove "mfa_age" {}
}

module {
  folder = "modules/iam-assumable-role"
  has    = ["trust_policy_permissions.Trusted"]
  where  = { role_requires_session_name = "true" }

  set "trust_policy_permissions.Trusted.condition.session_name" {
    value = {
      test     = "StringEquals"
      variable = "sts:RoleSessionName"
      values   = try(self.role_session_name, ["$${aws:username}"])
    }
  }
  remove "role_requires_session_name" {}
  remove "role_session_name" {}
}

module {
  folder = "modules/iam-assumable-role"

  to_list "trust_policy_permissions.Trusted.principals" {}
  to_list "trust_policy_permissions.Trusted.condition" {}
}

# The module no longer has a switch for a role that assumes itself.
module {
  folder     = "modules/iam-assumable-role|modules/iam-assumable-role-with-oidc"
  where      = { allow_self_assume_role = "true", use_name_prefix = "false" }
  needs_data = { aws_caller_identity = "current", aws_partition = "current" }

  set "trust_policy_permissions.ExplicitSelfRoleAssumption" {
    value = {
      actions    = ["sts:AssumeRole"]
      principals = [{ type = "AWS", identifiers = ["*"] }]
      condition = [{
        test     = "ArnLike"
        variable = "aws:PrincipalArn"
        values = [format(
          "arn:%s:iam::%s:role%s%s",
          data.aws_partition.current.partition,
          data.aws_caller_identity.current.account_id,
          try(self.path, "/"),
          self.name,
        )]
      }]
    }
  }
  remove "allow_self_assume_role" {}
}
