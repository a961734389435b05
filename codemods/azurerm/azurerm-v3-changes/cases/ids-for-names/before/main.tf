terraform {
  required_providers {
    azurerm = {
      source  = "hashicorp/azurerm"
      version = "~> 2.90"
    }
  }
}

provider "azurerm" {
  features {}
}

resource "azurerm_servicebus_namespace" "shopbus" {
  name                = "shopbus"
  location            = "westeurope"
  resource_group_name = "shop"
  sku                 = "standard"
}

resource "azurerm_servicebus_topic" "events" {
  name                = "events"
  resource_group_name = "shop"
  namespace_name      = azurerm_servicebus_namespace.shopbus.name # Shared with billing.
}

resource "azurerm_servicebus_subscription" "audit" {
  name                = "audit"
  resource_group_name = "shop"
  namespace_name      = "elsewhere"
  topic_name          = "logins"
  max_delivery_count  = 5
}

resource "azurerm_data_factory_pipeline" "nightly" {
  name                = "nightly"
  resource_group_name = "shop"
  data_factory_name   = var.factory
}

variable "factory" {
  type    = string
  default = "etl"
}

resource "azurerm_policy_definition" "tags" {
  name                  = "tags"
  display_name          = "Tags"
  mode                  = "All"
  policy_type           = "custom"
  management_group_name = "platform"
}
