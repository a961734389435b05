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

# tfmod-todo(azurerm-v4-changes, may replace): `xml_content` now belongs in an `azurerm_api_management_policy`
#   Also, `import` works only in a root module. In each root module that uses this one, import
#   `azurerm_api_management_policy.shop` before the next apply. Its ID is `azurerm_api_management.shop.id`. Then
#   delete this comment.
resource "azurerm_api_management" "shop" {
  name = "shop"
}

resource "azurerm_api_management_policy" "shop" {
  for_each = { for value in concat(
    [for policy in(var.xml == null ? [] : [var.xml]) : {
      xml_content = policy
    }],
    [for policy in(var.link == null ? [] : [var.link]) : {
      xml_link = policy
    }],
  )[*] : "this" => value }

  api_management_id = azurerm_api_management.shop.id
  xml_content       = lookup(each.value, "xml_content", null)
  xml_link          = lookup(each.value, "xml_link", null)
}
