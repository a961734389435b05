terraform {
  required_version = ">= 1.11"

  required_providers {
    azuread = { source = "hashicorp/azuread", version = "~> 2.30" }
  }
}

resource "azuread_service_principal" "ci" {
  application_id = "00000000-0000-0000-0000-000000000000"
}
