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
  service_endpoints    = each.value.endpoints

  lifecycle {
    ignore_changes = [service_endpoints]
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
      name              = subnet.key
      address_prefixes  = [subnet.value.prefix]
      service_endpoints = subnet.value.endpoints
    }
  }
}

resource "azurerm_private_dns_zone" "own" {
  name                = "own.internal"
  resource_group_name = "dns"
}

resource "azurerm_private_dns_zone_virtual_network_link" "own" {
  name                  = "hub"
  resource_group_name   = "dns"
  private_dns_zone_name = azurerm_private_dns_zone.own.name
  virtual_network_id    = azurerm_virtual_network.hub.id
}

resource "azurerm_private_dns_cname_record" "api" {
  name                = "api"
  zone_name           = var.zone
  resource_group_name = "dns"
  ttl                 = 60
  record              = "web.own.internal"
}

output "endpoints" {
  value = azurerm_subnet.each["apps"].service_endpoints
}

output "zone" {
  value = azurerm_private_dns_cname_record.api.zone_name
}
