terraform {
  required_providers {
    azurerm = { source = "hashicorp/azurerm", version = "~> 3.110" }
  }
}

variable "xml" {
  type    = string
  default = null
}

variable "link" {
  type    = string
  default = null
}

resource "azurerm_api_management" "shop" {
  name = "shop"

  dynamic "policy" {
    for_each = var.xml == null ? [] : [var.xml]
    content {
      xml_content = policy.value
    }
  }

  dynamic "policy" {
    for_each = var.link == null ? [] : [var.link]
    content {
      xml_link = policy.value
    }
  }
}
