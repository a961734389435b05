terraform {
  required_version = ">= 1.11"

  required_providers {
    azuread = { source = "hashicorp/azuread", version = "~> 2.53" }
  }
}
