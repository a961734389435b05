terraform {
  required_version = ">= 1.11"

  required_providers {
    azuread = { source = "hashicorp/azuread", version = "~> 3.8.0" }
  }
}

resource "azuread_application" "ci" {
  display_name = "ci"
}

resource "azuread_application_password" "ci" {
  application_id = azuread_application.ci.id
}

output "object_id" {
  value = azuread_application.ci.object_id
}

locals {
  application = azuread_application.ci.object_id
}

resource "azuread_application_certificate" "ci" {
  application_id = azuread_application.ci.id
}

resource "azuread_named_location" "office" {
  display_name = "office"
}

resource "terraform_data" "office" {
  input = basename(azuread_named_location.office.id)

  lifecycle {
    replace_triggered_by = [azuread_named_location.office.id]
  }
}
