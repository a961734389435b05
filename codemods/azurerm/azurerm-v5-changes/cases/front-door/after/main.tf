variable "skip_phones" {
  type    = bool
  default = null
}

resource "azurerm_cdn_frontdoor_rule" "secure" {
  name                      = "secure"
  cdn_frontdoor_rule_set_id = "/ruleSets/main"
  order                     = 1
  behaviour_on_match        = "Stop"

  conditions {
    request_scheme {
      # Plain HTTP only.
      values   = ["HTTPS"]
      operator = "NotEqual"
    }

    device_type {
      values   = ["Mobile"]
      operator = coalesce(var.skip_phones, false) ? "Not${"Equal"}" : "Equal"
    }

    request_cookies {
      name     = "beta"
      operator = "Any"
    }

    request_cookies {
      name     = "user"
      operator = "Any"
    }
  }

  actions {
    url_redirect {
      redirect_type = "Moved"
    }

    route_configuration_override {
      origin_group {
        cdn_frontdoor_origin_group_id = "/originGroups/main"
        forwarding_protocol           = "HttpsOnly"
      }

      caching {
        behaviour = "Disabled"
      }
    }
  }
}

variable "origin" {
  type    = object({ id = optional(string), protocol = optional(string) })
  default = {}
}

# tfmod-todo(azurerm-v5-changes): the actions of a rule have new names
#   `forwarding_protocol` is now set only where `dynamic "origin_group"` makes a block. Check its `for_each`. Then
#   delete this comment.
resource "azurerm_cdn_frontdoor_rule" "maybe_elsewhere" {
  name                      = "elsewhere"
  cdn_frontdoor_rule_set_id = "/ruleSets/main"
  order                     = 2

  actions {
    route_configuration_override {
      dynamic "origin_group" {
        for_each = var.origin.id != null ? [1] : []

        content {
          cdn_frontdoor_origin_group_id = var.origin.id
          forwarding_protocol           = var.origin.protocol
        }
      }

      caching {
        behaviour = "Disabled"
      }
    }
  }
}
