terraform {
  required_version = ">= 1.11"

  required_providers {
    azuread = { source = "hashicorp/azuread", version = "~> 3.0" }
  }
}

resource "azuread_service_principal" "ci" {
  client_id = "00000000-0000-0000-0000-000000000000"
}

resource "azuread_service_principal_password" "ci" {
  service_principal_id = var.principal
}

output "path" {
  value = azuread_service_principal.ci.id
}
