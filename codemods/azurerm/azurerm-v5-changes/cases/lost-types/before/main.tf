provider "azurerm" {
  resource_provider_registrations = "core"
  features {}
}

resource "azurerm_app_service_plan" "web" {
  name                = "web"
  location            = "westeurope"
  resource_group_name = "web"
  kind                = "Linux"
  reserved            = true

  sku {
    tier     = "Standard"
    size     = "S1"
    capacity = 2
  }
}

resource "azurerm_app_service" "web" {
  name                = "web"
  location            = "westeurope"
  resource_group_name = "web"
  app_service_plan_id = azurerm_app_service_plan.web.id
}

resource "azurerm_redis_cache" "sessions" {
  minimum_tls_version = "1.0"
}
