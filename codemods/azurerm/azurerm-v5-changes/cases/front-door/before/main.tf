variable "skip_phones" {
  type    = bool
  default = null
}

resource "azurerm_cdn_frontdoor_rule" "secure" {
  name                      = "secure"
  cdn_frontdoor_rule_set_id = "/ruleSets/main"
  order                     = 1
  behavior_on_match         = "Stop"

  conditions {
    request_scheme_condition {
      negate_condition = true # Plain HTTP only.
      match_values     = ["HTTPS"]
    }

    is_device_condition {
      negate_condition = var.skip_phones
      match_values     = ["Mobile"]
    }

    cookies_condition {
      cookie_name      = "beta"
      operator         = "Any"
      negate_condition = false
    }

    cookies_condition {
      cookie_name = "user"
      operator    = "Any"
    }
  }

  actions {
    url_redirect_action {
      redirect_type        = "Moved"
      destination_hostname = ""
    }

    route_configuration_override_action {
      cdn_frontdoor_origin_group_id = "/originGroups/main"
      forwarding_protocol           = "HttpsOnly"
      cache_behavior                = "Disabled"
    }
  }
}

variable "origin" {
  type    = object({ id = optional(string), protocol = optional(string) })
  default = {}
}

resource "azurerm_cdn_frontdoor_rule" "maybe_elsewhere" {
  name                      = "elsewhere"
  cdn_frontdoor_rule_set_id = "/ruleSets/main"
  order                     = 2

  actions {
    route_configuration_override_action {
      cdn_frontdoor_origin_group_id = var.origin.id
      forwarding_protocol           = var.origin.protocol
      cache_behavior                = "Disabled"
    }
  }
}
