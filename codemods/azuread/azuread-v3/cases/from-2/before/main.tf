terraform {
  required_version = ">= 1.11"

  required_providers {
    azuread = { source = "hashicorp/azuread", version = "~> 2.53" }
  }
}

data "azuread_service_principal" "graph" {
  application_id = "00000003-0000-0000-c000-000000000000"
}

output "graph" {
  value = data.azuread_service_principal.graph.id
}
