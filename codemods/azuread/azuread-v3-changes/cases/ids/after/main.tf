variable "principal" {
  type = string
}

variable "application" {
  type = string
}

resource "azuread_application" "ci" {
  display_name = "ci"
}

resource "azuread_service_principal" "ci" {
  client_id = azuread_application.ci.client_id
}

resource "azuread_service_principal" "each" {
  for_each = toset(["a", "b"])

  client_id = each.key
}

locals {
  principal = azuread_service_principal.ci.object_id
}

resource "azuread_service_principal_password" "by_id" {
  service_principal_id = azuread_service_principal.ci.id
}

resource "azuread_service_principal_password" "by_object_id" {
  service_principal_id = azuread_service_principal.ci.id
}

resource "azuread_service_principal_password" "by_local" {
  service_principal_id = azuread_service_principal.ci.id
}

resource "azuread_service_principal_password" "by_variable" {
  service_principal_id = "/servicePrincipals/${var.principal}"
}

resource "azuread_service_principal_password" "by_loop" {
  for_each = azuread_service_principal.each

  service_principal_id = "/servicePrincipals/${each.value.object_id}"
}

resource "azuread_application_password" "own" {
  application_id = azuread_application.ci.id
}

resource "azuread_application_password" "other" {
  application_id = "/applications/${basename(var.application)}"
}

resource "azurerm_role_assignment" "ci" {
  principal_id = local.principal
}

resource "azurerm_data_factory_linked_service_kusto" "ci" {
  service_principal_id = azuread_service_principal.ci.object_id
}

resource "azuread_named_location" "office" {
  display_name = "office"
}

resource "azuread_authentication_strength_policy" "keys" {
  display_name = "keys"
}

resource "azuread_conditional_access_policy" "admins" {
  conditions {
    locations {
      included_locations = [basename(azuread_named_location.office.id)]
    }
  }

  grant_controls {
    authentication_strength_policy_id = azuread_authentication_strength_policy.keys.id
  }
}

module "team" {
  source = "./team"
}

output "principals" {
  value = values(azuread_service_principal.each)[*].object_id
}

output "application" {
  value = azuread_application.ci.id
}

# tfmod-todo(azuread-v3-changes, may replace): `module.team.group.id` in main.tf may read the old `id`
#   If it does, change it by hand. Then delete this comment.
output "team" {
  value = module.team.group.id
}
