variable "subnets" {
  type = map(object({
    prefix    = string
    endpoints = optional(list(string))
  }))
}

variable "zone" {
  type = string
}

resource "azurerm_subnet" "each" {
  for_each = var.subnets

  name                 = each.key
  resource_group_name  = "net"
  virtual_network_name = "net"
  address_prefixes     = [each.value.prefix]

  lifecycle {
    ignore_changes = [service_endpoint]
  }

  dynamic "service_endpoint" {
    for_each = distinct(each.value.endpoints == null ? [] : each.value.endpoints)

    content {
      service = service_endpoint.value
    }
  }
}

resource "azurerm_virtual_network" "hub" {
  name                = "hub"
  location            = "westeurope"
  resource_group_name = "net"
  address_space       = ["10.0.0.0/16"]

  dynamic "subnet" {
    for_each = var.subnets

    content {
      name             = subnet.key
      address_prefixes = [subnet.value.prefix]

      dynamic "service_endpoint" {
        for_each = distinct(subnet.value.endpoints == null ? [] : subnet.value.endpoints)

        content {
          service = service_endpoint.value
        }
      }
    }
  }
}

resource "azurerm_private_dns_zone" "own" {
  name                = "own.internal"
  resource_group_name = "dns"
}

resource "azurerm_private_dns_zone_virtual_network_link" "own" {
  name                = "hub"
  private_dns_zone_id = azurerm_private_dns_zone.own.id
  virtual_network_id  = azurerm_virtual_network.hub.id
}

data "azurerm_client_config" "current" {}

resource "azurerm_private_dns_cname_record" "api" {
  name                = "api"
  private_dns_zone_id = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/dns/providers/Microsoft.Network/privateDnsZones/${var.zone}"
  ttl                 = 60
  record              = "web.own.internal"
}

output "endpoints" {
  value = toset([for endpoint in azurerm_subnet.each["apps"].service_endpoint : endpoint.service])
}

output "zone" {
  value = basename(azurerm_private_dns_cname_record.api.private_dns_zone_id)
}
