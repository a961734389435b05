terraform {
  required_providers {
    azurerm = { source = "hashicorp/azurerm", version = "4.10.0" }
  }
}

module "rule" {
  source = "../held"
}
