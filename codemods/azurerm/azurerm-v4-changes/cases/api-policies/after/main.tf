terraform {
  required_providers {
    azurerm = { source = "hashicorp/azurerm", version = "~> 4.0" }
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
    for_each = concat(
      [for policy in(var.xml == null ? [] : [var.xml]) : {
        xml_content = policy
      }],
      [for policy in(var.link == null ? [] : [var.link]) : {
        xml_link = policy
      }],
    )

    content {
      xml_content = lookup(policy.value, "xml_content", null)
      xml_link    = lookup(policy.value, "xml_link", null)
    }
  }
}
