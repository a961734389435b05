terraform {
  required_providers {
    azurerm = {
      source  = "hashicorp/azurerm"
      version = "~> 2.90"
    }
  }
}

variable "wan_secret" {
  type = string
}

variable "connection" {
  type = string
}

variable "subnet_ids" {
  type = list(string)
}

variable "zones" {
  type    = list(string)
  default = null
}

resource "azurerm_managed_disk" "data" {
  name                 = "data"
  location             = "westeurope"
  resource_group_name  = "shop"
  storage_account_type = "Standard_LRS"
  create_option        = "Empty"
  disk_size_gb         = 8
  zones                = var.zones
}

resource "azurerm_container_registry" "images" {
  name                     = "images"
  location                 = "westeurope"
  resource_group_name      = "shop"
  sku                      = "Premium"
  georeplication_locations = ["northeurope"]
}

resource "azurerm_cognitive_account" "vision" {
  name                  = "vision"
  location              = "westeurope"
  resource_group_name   = "shop"
  kind                  = "Face"
  sku_name              = "S0"
  custom_subdomain_name = "vision"

  network_acls {
    default_action             = "Deny"
    virtual_network_subnet_ids = var.subnet_ids
  }
}

resource "azurerm_vpn_server_configuration" "staff" {
  name                     = "staff"
  location                 = "westeurope"
  resource_group_name      = "shop"
  vpn_authentication_types = ["Radius"]

  radius_server {
    address = "10.0.0.4"
    secret  = var.wan_secret

    server_root_certificate {
      name             = "root"
      public_cert_data = "AAAA"
    }
  }
}

variable "plan_id" {
  type = string
}

resource "azurerm_function_app" "hooks" {
  name                      = "hooks"
  location                  = "westeurope"
  resource_group_name       = "shop"
  app_service_plan_id       = var.plan_id
  storage_connection_string = var.connection
}

variable "app_id" {
  type = string
}

resource "azurerm_spring_cloud_java_deployment" "blue" {
  name                = "blue"
  spring_cloud_app_id = var.app_id
  cpu                 = 2
  memory_in_gb        = 4
}

resource "azurerm_api_management_api_operation" "list" {
  operation_id        = "list"
  api_name            = "orders"
  api_management_name = "gateway"
  resource_group_name = "shop"
  display_name        = "List"
  method              = "GET"
  url_template        = "/"

  response {
    status_code = 200

    representation {
      content_type = "application/json"
      sample       = "[]"
    }
  }
}

output "zones" {
  value = azurerm_managed_disk.data.zones
}
