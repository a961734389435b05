terraform {
  required_providers {
    azurerm = {
      source  = "hashicorp/azurerm"
      version = "~> 3.0"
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
  sku                 = "Standard"
}

resource "azurerm_servicebus_topic" "events" {
  name         = "events"
  namespace_id = azurerm_servicebus_namespace.shopbus.id # Shared with billing.
}

data "azurerm_client_config" "current" {}

resource "azurerm_servicebus_subscription" "audit" {
  name               = "audit"
  topic_id           = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/shop/providers/Microsoft.ServiceBus/namespaces/elsewhere/topics/logins"
  max_delivery_count = 5
}

resource "azurerm_data_factory_pipeline" "nightly" {
  name            = "nightly"
  data_factory_id = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/shop/providers/Microsoft.DataFactory/factories/${var.factory}"
}

variable "factory" {
  type    = string
  default = "etl"
}

resource "azurerm_policy_definition" "tags" {
  name                = "tags"
  display_name        = "Tags"
  mode                = "All"
  policy_type         = "Custom"
  management_group_id = "/providers/Microsoft.Management/managementGroups/${basename("platform")}"
}
