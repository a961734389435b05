format = 1

provider_upgrade "azuread" {
  at_least = "3.0"
}

# `application_id` meant the client ID, and now means the resource ID of an application.

resource "azuread_application" {
  references "application_id" { to = "client_id" }
}

resource "azuread_service_principal" {
  state = { client_id = "refreshed" }
  rename "application_id" { to = "client_id" }
}

data "azuread_service_principal" {
  rename "application_id" { to = "client_id" }
}

data "azuread_application" {
  rename "application_id" { to = "client_id" }
}

data "azuread_service_principals" {
  rename "application_ids" { to = "client_ids" }
  references "service_principals.application_id" { to = "client_id" }
}

# The old argument took an object ID, and from 2.44 on a resource ID too.
resource "azuread_application_certificate|azuread_application_federated_identity_credential|azuread_application_password|azuread_application_pre_authorized" {
  state = { application_id = "refreshed" }
  rename "application_object_id" {
    to          = "application_id"
    id_of       = "azuread_application|azuread_application_registration"
    in_place_of = ["id", "object_id"]
    wrap        = "/applications/${basename(old)}"
  }
  references "application_object_id" {
    to   = "application_id"
    wrap = basename(old)
  }
}

resource "azuread_application_pre_authorized" {
  state = { authorized_client_id = "refreshed" }
  rename "authorized_app_id" { to = "authorized_client_id" }
}

resource "azuread_directory_role_assignment" {
  state = { app_scope_id = "refreshed", directory_scope_id = "refreshed" }
  rename "app_scope_object_id" { to = "app_scope_id" }
  rename "directory_scope_object_id" { to = "directory_scope_id" }
}

# An `id` was an object ID, and is now a path such as `/groups/UUID`. Nothing refuses the new value in a
# role assignment or an access policy of Azure, so a read that stayed would replace those.

resource "azuread_application" {
  provider_below = "2.44"
  references "id" {
    to        = "object_id"
    except_in = "azuread_application_*.application_id|azuread_application_*.application_object_id"
  }
}

data "azuread_application" {
  provider_below = "2.46"
  references "id" {
    to        = "object_id"
    except_in = "azuread_application_*.application_id|azuread_application_*.application_object_id"
  }
}

resource "azuread_administrative_unit|azuread_custom_directory_role|azuread_directory_role|azuread_group|azuread_user" {
  provider_below = "3.0"
  references "id" { to = "object_id" }
}

data "azuread_directory_object|azuread_group|azuread_user" {
  provider_below = "3.0"
  references "id" { to = "object_id" }
}

resource "azuread_service_principal" {
  provider_below = "3.0"
  references "id" {
    to        = "object_id"
    except_in = "azuread_*.service_principal_id"
  }
}

data "azuread_service_principal" {
  provider_below = "3.0"
  references "id" {
    to        = "object_id"
    except_in = "azuread_*.service_principal_id"
  }
}

# These have no `object_id`. The old `id` is the last part of the new one.
resource "azuread_authentication_strength_policy|azuread_claims_mapping_policy|azuread_conditional_access_policy|azuread_directory_role_assignment|azuread_named_location|azuread_service_principal_delegated_permission_grant|azuread_user_flow_attribute" {
  provider_below = "3.0"
  message        = "`id` is now a path, whose last part is the old value"
  references "id" {
    wrap      = basename(old)
    except_in = "azuread_*.claims_mapping_policy_id|azuread_*.authentication_strength_policy_id"
  }
}

data "azuread_named_location" {
  provider_below = "3.0"
  message        = "`id` is now a path, whose last part is the old value"
  references "id" { wrap = basename(old) }
}

resource "azuread_administrative_unit_member|azuread_administrative_unit_role_member|azuread_app_role_assignment|azuread_directory_role_member|azuread_service_principal_claims_mapping_policy_assignment|azuread_synchronization_job|azuread_synchronization_secret" {
  provider_below = "3.0"
  references "id" { report = "It is now a path of Microsoft Graph. What is given it sees a new value, so check that in the plan." }
}

# Arguments that took an object ID, and now take such a path. A refresh gives the state the path too.

resource "azuread_service_principal_certificate|azuread_service_principal_claims_mapping_policy_assignment|azuread_service_principal_password|azuread_service_principal_token_signing_certificate|azuread_synchronization_job|azuread_synchronization_job_provision_on_demand|azuread_synchronization_secret" {
  provider_below = "3.0"
  message        = "`service_principal_id` now takes the resource ID, not the object ID"
  change "service_principal_id" {
    id_of       = "azuread_service_principal"
    in_place_of = ["object_id"]
    wrap        = "/servicePrincipals/${old}"
  }
  references "service_principal_id" { wrap = basename(old) }
}

resource "azuread_service_principal_claims_mapping_policy_assignment" {
  provider_below = "3.0"
  message        = "`claims_mapping_policy_id` now takes the resource ID, not the object ID"
  change "claims_mapping_policy_id" {
    id_of = "azuread_claims_mapping_policy"
    wrap  = "/policies/claimsMappingPolicies/${old}"
  }
  references "claims_mapping_policy_id" { wrap = basename(old) }
}

resource "azuread_conditional_access_policy" {
  provider_below = "3.0"
  message        = "`authentication_strength_policy_id` now takes the resource ID, not the object ID"
  change "grant_controls.authentication_strength_policy_id" {
    id_of = "azuread_authentication_strength_policy"
    wrap  = "/policies/authenticationStrengthPolicies/${old}"
  }
  references "grant_controls.authentication_strength_policy_id" { wrap = basename(old) }
}

# Nothing reads this resource back, so its state keeps the old IDs.
resource "azuread_synchronization_job_provision_on_demand" {
  provider_below = "3.0"
  report "synchronization_job_id" {
    message     = "`synchronization_job_id` now takes the job's resource ID, and the new IDs provision the objects again"
    help        = "Read the `id` of the `azuread_synchronization_job`. To provision nothing, add both IDs to `ignore_changes`."
    may_replace = true
  }
}
