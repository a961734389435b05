provider "azurerm" {
  resource_provider_registrations = "core"
  features {}
}

data "azurerm_client_config" "current" {}

# tfmod-todo(azurerm-v5-changes, may replace): `azurerm_app_service_plan.web` is now `azurerm_service_plan.web`
#   Also, the provider no longer has the old type. Run `terraform state rm` on `azurerm_app_service_plan.web` before
#   the next plan: the new provider cannot read its state, even to forget it. Then delete this comment.
resource "azurerm_service_plan" "web" {
  name                = "web"
  location            = "westeurope"
  resource_group_name = "web"
  os_type             = "Linux"
  worker_count        = 2
  sku_name            = "S1"
}

removed {
  from = azurerm_app_service_plan.web

  lifecycle {
    destroy = false
  }
}

import {
  to = azurerm_service_plan.web
  id = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/web/providers/Microsoft.Web/serverFarms/web"
}

resource "azurerm_app_service" "web" {
  name                = "web"
  location            = "westeurope"
  resource_group_name = "web"
  app_service_plan_id = azurerm_service_plan.web.id
}

resource "azurerm_redis_cache" "sessions" {
  minimum_tls_version = "1.0"
}
