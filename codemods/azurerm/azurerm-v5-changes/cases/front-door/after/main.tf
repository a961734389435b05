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
