terraform {
  required_version = ">= 1.11"

  required_providers {
    azuread = { source = "hashicorp/azuread", version = "~> 2.30.0" }
  }
}

resource "azuread_application" "ci" {
  display_name = "ci"
}

resource "azuread_application_password" "ci" {
  application_object_id = azuread_application.ci.id
}

output "object_id" {
  value = azuread_application.ci.id
}

locals {
  application = azuread_application.ci.id
}

resource "azuread_application_certificate" "ci" {
  application_object_id = local.application
}

resource "azuread_named_location" "office" {
  display_name = "office"
}

resource "terraform_data" "office" {
  input = azuread_named_location.office.id

  lifecycle {
    replace_triggered_by = [azuread_named_location.office.id]
  }
}
