format = 1

provider_upgrade "azurerm" {
  at_least = "5.0"
}

# The provider

# Stating the old set here would outrank `ARM_RESOURCE_PROVIDER_REGISTRATIONS`, which the code does not show.
provider "azurerm" {
  provider_below = "5.0"
  has            = ["features"]
  lacks          = ["resource_provider_registrations", "skip_provider_registration"]
  warn {
    message = "`resource_provider_registrations` is now `none` unless it is set"
    help    = "What is registered stays registered. For a new subscription, set it to `legacy`, or list `resource_providers_to_register`."
  }
}

provider "azurerm" {
  move "enhanced_validation" { to = "features.enhanced_validation" }
  remove "features.virtual_machine.graceful_shutdown" {}
}

# Storage

resource "azurerm_storage_account" {
  provider_since = "3.0"
  provider_below = "5.0"
  default "allow_nested_items_to_be_public" { value = true }
}

resource "azurerm_storage_account" {
  state = { "customer_managed_key.key_vault_key_id" = "refreshed" }
  rename "customer_managed_key.managed_hsm_key_id" { to = "key_vault_key_id" }
}

resource "azurerm_storage_account" {
  state = { "*" = "refreshed" }
  add_resource "azurerm_storage_account_static_website" {
    take = {
      "static_website.index_document"     = "index_document"
      "static_website.error_404_document" = "error_404_document"
    }
    import_id = this.id
    content {
      storage_account_id = this.id
    }
  }
}

resource "azurerm_storage_account" {
  message = "metrics of queues are now on wherever they have a block"
  nested "queue_properties" {
    remove "hour_metrics" { unless = self.enabled }
    remove "hour_metrics.enabled" {}
    remove "minute_metrics" { unless = self.enabled }
    remove "minute_metrics.enabled" {}
  }
}

resource "azurerm_storage_account" {
  lacks = ["queue_properties.hour_metrics.enabled", "queue_properties.minute_metrics.enabled"]
  state = { "*" = "refreshed" }
  add_resource "azurerm_storage_account_queue_properties" {
    take = {
      "queue_properties.cors_rule"      = "cors_rule"
      "queue_properties.hour_metrics"   = "hour_metrics"
      "queue_properties.logging"        = "logging"
      "queue_properties.minute_metrics" = "minute_metrics"
    }
    import_id = this.id
    content {
      storage_account_id = this.id
    }
  }
}

resource "azurerm_storage_account_customer_managed_key" {
  has  = ["key_vault_id"]
  note = "Where the code does not show the vault, its address is that in the public Azure cloud."
  state = { key_vault_key_id = "refreshed" }
  change "key_vault_id" {
    id_of     = "azurerm_key_vault"
    attribute = "vault_uri"
    wrap      = "https://${lower(basename(old))}.vault.azure.net/"
  }
  rename "key_vault_id" {
    to   = "key_vault_key_id"
    wrap = join("/", compact(["${old}keys", self.key_name, try(self.key_version, null)]))
  }
  remove "key_name" {}
  remove "key_version" {}
  references "key_name" {
    to   = "key_vault_key_id"
    wrap = element(split("/", old), 4)
  }
  references "key_version" {
    to   = "key_vault_key_id"
    wrap = try(split("/", old)[5], "")
  }
}

resource "azurerm_storage_account_customer_managed_key" {
  has = ["key_vault_uri"]
  state = { key_vault_key_id = "refreshed" }
  rename "key_vault_uri" {
    to   = "key_vault_key_id"
    wrap = join("/", compact([trimsuffix(old, "/"), "keys", self.key_name, try(self.key_version, null)]))
  }
  remove "key_name" {}
  remove "key_version" {}
  references "key_name" {
    to   = "key_vault_key_id"
    wrap = element(split("/", old), 4)
  }
  references "key_version" {
    to   = "key_vault_key_id"
    wrap = try(split("/", old)[5], "")
  }
}

resource "azurerm_storage_account_customer_managed_key" {
  has = ["managed_hsm_key_id"]
  state = { key_vault_key_id = "refreshed" }
  rename "managed_hsm_key_id" { to = "key_vault_key_id" }
  remove "key_name" {}
  remove "key_version" {}
  references "key_name" {
    to   = "key_vault_key_id"
    wrap = element(split("/", old), 4)
  }
  references "key_version" {
    to   = "key_vault_key_id"
    wrap = try(split("/", old)[5], "")
  }
}

# Where a container, a queue or a share named its account, its `id` was its URL. The reads change with the
# argument, so that a later run cannot take a new `id` for an old one.
resource "azurerm_storage_container|azurerm_storage_queue" {
  has = ["storage_account_name"]
  state = { storage_account_id = "refreshed" }
  rename "storage_account_name" {
    to              = "storage_account_id"
    id_of           = "azurerm_storage_account"
    through_outputs = true
  }
  references "id" {
    to        = "url"
    except_in = "azurerm_storage_blob.storage_container_id"
  }
  references "resource_manager_id" { to = "id" }
  references "storage_account_name" {
    to   = "storage_account_id"
    wrap = basename(old)
  }
}

data "azurerm_storage_container|azurerm_storage_queue" {
  has = ["storage_account_name"]
  rename "storage_account_name" {
    to              = "storage_account_id"
    id_of           = "azurerm_storage_account"
    through_outputs = true
  }
  references "id" {
    to        = "url"
    except_in = "azurerm_storage_blob.storage_container_id"
  }
  references "resource_manager_id" { to = "id" }
  references "storage_account_name" {
    to   = "storage_account_id"
    wrap = basename(old)
  }
}

# The old `resource_manager_id` of a share said `fileshares` where the new `id` says `shares`.
resource "azurerm_storage_share" {
  has = ["storage_account_name"]
  state = { storage_account_id = "refreshed" }
  rename "storage_account_name" {
    to              = "storage_account_id"
    id_of           = "azurerm_storage_account"
    through_outputs = true
  }
  references "id" { to = "url" }
  references "resource_manager_id" { to = "rbac_scope_id" }
  references "storage_account_name" {
    to   = "storage_account_id"
    wrap = basename(old)
  }
}

data "azurerm_storage_share" {
  has = ["storage_account_name"]
  rename "storage_account_name" {
    to              = "storage_account_id"
    id_of           = "azurerm_storage_account"
    through_outputs = true
  }
  references "id" { report = "It was the share's URL, `https://ACCOUNT.file.core.windows.net/NAME`. Write that out." }
  references "resource_manager_id" { to = "rbac_scope_id" }
  references "storage_account_name" {
    to   = "storage_account_id"
    wrap = basename(old)
  }
}

# Where the rules above cannot find the account, whoever changes the argument must change these reads too.
resource "azurerm_storage_container|azurerm_storage_queue|azurerm_storage_share|azurerm_storage_table" {
  has = ["storage_account_name"]
  references "id" {
    report    = "It was a URL, and is the resource ID once `storage_account_id` is set. Where the URL is meant, read `url` or write it out."
    except_in = "azurerm_storage_blob.storage_container_id|azurerm_storage_table_entit*.storage_table_id"
  }
}

data "azurerm_storage_container|azurerm_storage_queue|azurerm_storage_share|azurerm_storage_table" {
  has = ["storage_account_name"]
  references "id" {
    report    = "It was a URL, and is the resource ID once `storage_account_id` is set. Where the URL is meant, read `url` or write it out."
    except_in = "azurerm_storage_blob.storage_container_id|azurerm_storage_table_entit*.storage_table_id"
  }
}

resource "azurerm_storage_container|azurerm_storage_queue|azurerm_storage_share" {
  lacks = ["storage_account_name"]
  references "resource_manager_id" { to = "id" }
}

data "azurerm_storage_container|azurerm_storage_queue|azurerm_storage_share" {
  lacks = ["storage_account_name"]
  references "resource_manager_id" { to = "id" }
}

# A table has no `url`. An entity takes the new `id` as it took the old one.
resource "azurerm_storage_table" {
  has = ["storage_account_name"]
  state = { storage_account_id = "refreshed" }
  rename "storage_account_name" {
    to              = "storage_account_id"
    id_of           = "azurerm_storage_account"
    through_outputs = true
  }
  references "id" {
    report    = "It was the table's URL, `https://ACCOUNT.table.core.windows.net/Tables('NAME')`, and is now its resource ID. Write the URL out where that is meant."
    except_in = "azurerm_storage_table_entit*.storage_table_id"
  }
  references "storage_account_name" {
    to   = "storage_account_id"
    wrap = basename(old)
  }
}

data "azurerm_storage_table" {
  has = ["storage_account_name"]
  rename "storage_account_name" {
    to              = "storage_account_id"
    id_of           = "azurerm_storage_account"
    through_outputs = true
  }
  references "id" {
    report    = "It was the table's URL, `https://ACCOUNT.table.core.windows.net/Tables('NAME')`, and is now its resource ID. Write the URL out where that is meant."
    except_in = "azurerm_storage_table_entit*.storage_table_id"
  }
  references "storage_account_name" {
    to   = "storage_account_id"
    wrap = basename(old)
  }
}

resource "azurerm_storage_table_entit*" {
  report "storage_table_id" {
    values  = ["https://*"]
    message = "`storage_table_id` now takes the table's resource ID, and no URL"
    help    = "Read the `id` of an `azurerm_storage_table`. The provider changes the state to match."
  }
}

data "azurerm_storage_table_entit*" {
  report "storage_table_id" {
    values  = ["https://*"]
    message = "`storage_table_id` now takes the table's resource ID, and no URL"
    help    = "Read the `id` of an `azurerm_storage_table`. The provider changes the state to match."
  }
}

resource "azurerm_storage_blob" {
  has = ["storage_container_name"]
  state = { storage_container_id = "refreshed" }
  rename "storage_container_name" {
    to    = "storage_container_id"
    id_of = "azurerm_storage_container"
  }
  remove "storage_account_name" {}
  references "storage_container_name" {
    to   = "storage_container_id"
    wrap = basename(old)
  }
  references "storage_account_name" {
    to   = "storage_container_id"
    wrap = element(split("/", old), 8)
  }
}

data "azurerm_storage_blob" {
  has = ["storage_container_name"]
  rename "storage_container_name" {
    to    = "storage_container_id"
    id_of = "azurerm_storage_container"
  }
  remove "storage_account_name" {}
  references "storage_container_name" {
    to   = "storage_container_id"
    wrap = basename(old)
  }
  references "storage_account_name" {
    to   = "storage_container_id"
    wrap = element(split("/", old), 8)
  }
}

# The rule above needs the container's block, and this one the account's.
resource "azurerm_storage_blob" {
  has = ["storage_container_name"]
  state = { storage_container_id = "refreshed" }
  change "storage_account_name" {
    id_of           = "azurerm_storage_account"
    through_outputs = true
  }
  rename "storage_container_name" {
    to   = "storage_container_id"
    wrap = "${self.storage_account_name}/blobServices/default/containers/${old}"
  }
  remove "storage_account_name" {}
  references "storage_container_name" {
    to   = "storage_container_id"
    wrap = basename(old)
  }
  references "storage_account_name" {
    to   = "storage_container_id"
    wrap = element(split("/", old), 8)
  }
}

data "azurerm_storage_blob" {
  has = ["storage_container_name"]
  change "storage_account_name" {
    id_of           = "azurerm_storage_account"
    through_outputs = true
  }
  rename "storage_container_name" {
    to   = "storage_container_id"
    wrap = "${self.storage_account_name}/blobServices/default/containers/${old}"
  }
  remove "storage_account_name" {}
  references "storage_container_name" {
    to   = "storage_container_id"
    wrap = basename(old)
  }
  references "storage_account_name" {
    to   = "storage_container_id"
    wrap = element(split("/", old), 8)
  }
}

resource "azurerm_storage_share_directory|azurerm_storage_share_file" {
  state = { storage_share_url = "refreshed" }
  rename "storage_share_id" { to = "storage_share_url" }
}

resource "azurerm_machine_learning_datastore_fileshare" {
  provider_below = "5.0"
  message        = "`storage_fileshare_id` now takes the `id` of a share"
  change "storage_fileshare_id" { wrap = replace(old, "/\\/fileshares\\//", "/shares/") }
}

resource "azurerm_netapp_volume" {
  state = { "export_policy_rule.protocol" = "refreshed" }
  rename "export_policy_rule.protocols_enabled" { to = "protocol" }
}

resource "azurerm_netapp_volume" {
  provider_since = "4.0"
  provider_below = "4.10"
  lacks          = ["snapshot_directory_visible"]
  message        = "`snapshot_directory_visible` is now true unless it is set"
  ignore_changes "snapshot_directory_visible" {}
}

resource "azurerm_netapp_volume" {
  references "mount_ip_addresses" {
    to   = "mount_target"
    wrap = [for target in old : target.ip_address]
  }
}

data "azurerm_netapp_volume" {
  references "mount_ip_addresses" {
    to   = "mount_target"
    wrap = [for target in old : target.ip_address]
  }
}

# Networks

resource "azurerm_subnet" {
  has     = ["service_endpoints"]
  message = "`service_endpoints` is now `service_endpoint` blocks"
  note    = "The blocks are a list. If the plan only puts them in another order, it changes nothing in Azure."
  add "service_endpoint" {
    for_each = self.service_endpoints
    content {
      service = each.value
    }
  }
  remove "service_endpoints" {}
  references "service_endpoints" {
    to   = "service_endpoint"
    wrap = toset([for endpoint in old : endpoint.service])
  }
}

resource "azurerm_subnet" {
  lacks = ["service_endpoints"]
  references "service_endpoints" {
    to   = "service_endpoint"
    wrap = toset([for endpoint in old : endpoint.service])
  }
}

data "azurerm_subnet" {
  references "service_endpoints" {
    to   = "service_endpoint"
    wrap = tolist([for endpoint in old : endpoint.service])
  }
}

resource "azurerm_virtual_network" {
  message = "`service_endpoints` is now `service_endpoint` blocks"
  note    = "The blocks are a list. If the plan only puts them in another order, it changes nothing in Azure."
  nested "subnet" {
    has = ["service_endpoints"]
    add "service_endpoint" {
      for_each = self.service_endpoints
      content {
        service = each.value
      }
    }
    remove "service_endpoints" {}
  }
}

resource "azurerm_private_dns_*_record" {
  has        = ["zone_name"]
  needs_data = { azurerm_client_config = "current" }
  state = { private_dns_zone_id = "refreshed" }
  rename "zone_name" {
    to    = "private_dns_zone_id"
    id_of = "azurerm_private_dns_zone"
    wrap  = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.Network/privateDnsZones/${old}"
  }
  remove "resource_group_name" {}
  references "zone_name" {
    to   = "private_dns_zone_id"
    wrap = basename(old)
  }
  references "resource_group_name" {
    to   = "private_dns_zone_id"
    wrap = element(split("/", old), 4)
  }
}

resource "azurerm_private_dns_zone_virtual_network_link" {
  has        = ["private_dns_zone_name"]
  needs_data = { azurerm_client_config = "current" }
  state = { private_dns_zone_id = "refreshed" }
  rename "private_dns_zone_name" {
    to    = "private_dns_zone_id"
    id_of = "azurerm_private_dns_zone"
    wrap  = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.Network/privateDnsZones/${old}"
  }
  remove "resource_group_name" {}
  references "private_dns_zone_name" {
    to   = "private_dns_zone_id"
    wrap = basename(old)
  }
  references "resource_group_name" {
    to   = "private_dns_zone_id"
    wrap = element(split("/", old), 4)
  }
}

resource "azurerm_application_gateway" {
  state = { http2_enabled = "refreshed", "ssl_profile.verify_client_certificate_issuer_dn" = "refreshed" }
  rename "enable_http2" { to = "http2_enabled" }
  rename "ssl_profile.verify_client_cert_issuer_dn" { to = "verify_client_certificate_issuer_dn" }
}

resource "azurerm_application_gateway" {
  report "authentication_certificate" {
    message = "`authentication_certificate` is gone, with the v1 gateways that used it"
    help    = "Use `trusted_root_certificate`, and `trusted_root_certificate_names` in `backend_http_settings`."
  }
}

resource "azurerm_express_route_connection" {
  state = { internet_security_enabled = "refreshed" }
  rename "enable_internet_security" { to = "internet_security_enabled" }
  remove "private_link_fast_path_enabled" {}
}

# The provider never read these two. The ones that count are in `frontend_ip_configuration`.
resource "azurerm_lb" {
  remove "public_ip_address_id" {}
  remove "subnet_id" {}
}

resource "azurerm_lb_nat_rule|azurerm_lb_outbound_rule|azurerm_lb_rule" {
  state = { tcp_reset_enabled = "refreshed" }
  rename "enable_tcp_reset" { to = "tcp_reset_enabled" }
}

resource "azurerm_lb_nat_rule|azurerm_lb_rule" {
  state = { floating_ip_enabled = "refreshed" }
  rename "enable_floating_ip" { to = "floating_ip_enabled" }
}

data "azurerm_lb_outbound_rule|azurerm_lb_rule" {
  references "enable_floating_ip" { to = "floating_ip_enabled" }
  references "enable_tcp_reset" { to = "tcp_reset_enabled" }
}

resource "azurerm_local_network_gateway" {
  provider_below = "5.0"
  references "address_space" { now = "set" }
}

resource "azurerm_network_function_collector_policy" {
  provider_since = "4.0"
  provider_below = "4.15"
  references "ipfx_ingestion.source_resource_ids" { now = "set" }
}

resource "azurerm_network_watcher_flow_log" {
  state = { target_resource_id = "refreshed" }
  rename "network_security_group_id" { to = "target_resource_id" }
}

resource "azurerm_private_link_service" {
  state = { proxy_protocol_enabled = "refreshed" }
  rename "enable_proxy_protocol" { to = "proxy_protocol_enabled" }
}

data "azurerm_private_link_service" {
  references "enable_proxy_protocol" { to = "proxy_protocol_enabled" }
}

resource "azurerm_virtual_network_gateway|azurerm_virtual_network_gateway_connection" {
  state = { bgp_enabled = "refreshed" }
  rename "enable_bgp" { to = "bgp_enabled" }
}

data "azurerm_virtual_network_gateway|azurerm_virtual_network_gateway_connection" {
  references "enable_bgp" { to = "bgp_enabled" }
}

resource "azurerm_web_application_firewall_policy" {
  provider_below = "5.0"
  has            = ["policy_settings"]
  lacks          = ["policy_settings.file_upload_enforcement"]
  message        = "`file_upload_enforcement` no longer keeps the value that Azure chose"
  ignore_changes "policy_settings.file_upload_enforcement" {}
}

resource "azurerm_palo_alto_next_generation_firewall_*_local_rulestack|azurerm_palo_alto_next_generation_firewall_*_panorama" {
  provider_below = "5.0"
  default "plan_id" { value = "panw-cloud-ngfw-payg" }
}

# Front Door

resource "azurerm_cdn_frontdoor_custom_domain" {
  state = { "tls.minimum_version" = "refreshed" }
  rename "tls.minimum_tls_version" { to = "minimum_version" }
}

data "azurerm_cdn_frontdoor_custom_domain" {
  references "tls.minimum_tls_version" { to = "minimum_version" }
}

resource "azurerm_cdn_frontdoor_rule" {
  state = { behaviour_on_match = "refreshed" }
  rename "behavior_on_match" { to = "behaviour_on_match" }
}

resource "azurerm_cdn_frontdoor_rule" {
  message = "the actions of a rule have new names"
  state = {
    "actions.request_header_action.operator" = "refreshed"
    "actions.request_header_action.header_value" = "refreshed"
    "actions.modify_request_header" = "refreshed"
    "actions.response_header_action.operator" = "refreshed"
    "actions.response_header_action.header_value" = "refreshed"
    "actions.modify_response_header" = "refreshed"
    "actions.route_configuration_override" = "refreshed"
    "actions.route_configuration_override.origin_group.cdn_frontdoor_origin_group_id" = "refreshed"
    "actions.route_configuration_override.origin_group.forwarding_protocol" = "refreshed"
    "actions.route_configuration_override.caching.behaviour" = "refreshed"
    "actions.route_configuration_override.caching.duration" = "refreshed"
    "actions.route_configuration_override.caching.compression_enabled" = "refreshed"
    "actions.route_configuration_override.caching.query_string_behaviour" = "refreshed"
    "actions.route_configuration_override.caching.query_string_parameters" = "refreshed"
    "actions.url_redirect_action.destination_host_name" = "refreshed"
    "actions.url_redirect" = "refreshed"
    "actions.url_rewrite_action.destination_path" = "refreshed"
    "actions.url_rewrite_action.preserve_unmatched_path_enabled" = "refreshed"
    "actions.url_rewrite" = "refreshed"
  }
  nested "actions" {
    rename "request_header_action.header_action" { to = "operator" }
    rename "request_header_action.value" { to = "header_value" }
    rename "request_header_action" { to = "modify_request_header" }
    rename "response_header_action.header_action" { to = "operator" }
    rename "response_header_action.value" { to = "header_value" }
    rename "response_header_action" { to = "modify_response_header" }
    rename "route_configuration_override_action" { to = "route_configuration_override" }
    nested "route_configuration_override" {
      move "cdn_frontdoor_origin_group_id" { to = "origin_group.cdn_frontdoor_origin_group_id" }
      move "forwarding_protocol" { to = "origin_group.forwarding_protocol" }
      move "cache_behavior" { to = "caching.behaviour" }
      move "cache_duration" { to = "caching.duration" }
      move "compression_enabled" { to = "caching.compression_enabled" }
      move "query_string_caching_behavior" { to = "caching.query_string_behaviour" }
      move "query_string_parameters" { to = "caching.query_string_parameters" }
    }
    nested "url_redirect_action" {
      change "destination_fragment" { replace = { "" = null } }
      change "destination_hostname" { replace = { "" = null } }
      change "destination_path" { replace = { "" = null } }
      change "query_string" { replace = { "" = null } }
      rename "destination_hostname" { to = "destination_host_name" }
    }
    rename "url_redirect_action" { to = "url_redirect" }
    rename "url_rewrite_action.destination" { to = "destination_path" }
    rename "url_rewrite_action.preserve_unmatched_path" { to = "preserve_unmatched_path_enabled" }
    rename "url_rewrite_action" { to = "url_rewrite" }
  }
}

# A negated condition now has an operator that starts with `Not`. Each rule works that operator out in the
# place of `negate_condition`, and then moves it.
resource "azurerm_cdn_frontdoor_rule" {
  has     = ["conditions.client_port_condition"]
  message = "`client_port_condition` is now `client_port`"
  state = { "conditions.client_port_condition.values" = "refreshed", "conditions.client_port" = "refreshed" }
  nested "conditions.client_port_condition" {
    has = ["negate_condition"]
    change "negate_condition" {
      values = { true = "Not${self.operator}", false = self.operator }
      wrap   = coalesce(old, false) ? "Not${self.operator}" : self.operator
    }
    set "operator" { value = self.negate_condition }
    remove "negate_condition" {}
  }
  rename "conditions.client_port_condition.match_values" { to = "values" }
  rename "conditions.client_port_condition" { to = "client_port" }
}

resource "azurerm_cdn_frontdoor_rule" {
  has     = ["conditions.cookies_condition"]
  message = "`cookies_condition` is now `request_cookies`"
  state = {
    "conditions.cookies_condition.name" = "refreshed"
    "conditions.cookies_condition.values" = "refreshed"
    "conditions.request_cookies" = "refreshed"
  }
  nested "conditions.cookies_condition" {
    has = ["negate_condition"]
    change "negate_condition" {
      values = { true = "Not${self.operator}", false = self.operator }
      wrap   = coalesce(old, false) ? "Not${self.operator}" : self.operator
    }
    set "operator" { value = self.negate_condition }
    remove "negate_condition" {}
  }
  rename "conditions.cookies_condition.cookie_name" { to = "name" }
  rename "conditions.cookies_condition.match_values" { to = "values" }
  rename "conditions.cookies_condition" { to = "request_cookies" }
}

resource "azurerm_cdn_frontdoor_rule" {
  has     = ["conditions.host_name_condition"]
  message = "`host_name_condition` is now `host_name`"
  state = { "conditions.host_name_condition.values" = "refreshed", "conditions.host_name" = "refreshed" }
  nested "conditions.host_name_condition" {
    has = ["negate_condition"]
    change "negate_condition" {
      values = { true = "Not${self.operator}", false = self.operator }
      wrap   = coalesce(old, false) ? "Not${self.operator}" : self.operator
    }
    set "operator" { value = self.negate_condition }
    remove "negate_condition" {}
  }
  rename "conditions.host_name_condition.match_values" { to = "values" }
  rename "conditions.host_name_condition" { to = "host_name" }
}

resource "azurerm_cdn_frontdoor_rule" {
  has     = ["conditions.http_version_condition"]
  message = "`http_version_condition` is now `http_version`"
  state = { "conditions.http_version_condition.values" = "refreshed", "conditions.http_version" = "refreshed" }
  nested "conditions.http_version_condition" {
    add "operator" { value = "Equal" }
  }
  nested "conditions.http_version_condition" {
    has = ["negate_condition"]
    change "negate_condition" {
      values = { true = "Not${self.operator}", false = self.operator }
      wrap   = coalesce(old, false) ? "Not${self.operator}" : self.operator
    }
    set "operator" { value = self.negate_condition }
    remove "negate_condition" {}
  }
  rename "conditions.http_version_condition.match_values" { to = "values" }
  rename "conditions.http_version_condition" { to = "http_version" }
}

resource "azurerm_cdn_frontdoor_rule" {
  has     = ["conditions.is_device_condition"]
  message = "`is_device_condition` is now `device_type`"
  state = { "conditions.is_device_condition.values" = "refreshed", "conditions.device_type" = "refreshed" }
  nested "conditions.is_device_condition" {
    add "operator" { value = "Equal" }
  }
  nested "conditions.is_device_condition" {
    has = ["negate_condition"]
    change "negate_condition" {
      values = { true = "Not${self.operator}", false = self.operator }
      wrap   = coalesce(old, false) ? "Not${self.operator}" : self.operator
    }
    set "operator" { value = self.negate_condition }
    remove "negate_condition" {}
  }
  rename "conditions.is_device_condition.match_values" { to = "values" }
  rename "conditions.is_device_condition" { to = "device_type" }
}

resource "azurerm_cdn_frontdoor_rule" {
  has     = ["conditions.post_args_condition"]
  message = "`post_args_condition` is now `post_argument`"
  state = {
    "conditions.post_args_condition.name" = "refreshed"
    "conditions.post_args_condition.values" = "refreshed"
    "conditions.post_argument" = "refreshed"
  }
  nested "conditions.post_args_condition" {
    has = ["negate_condition"]
    change "negate_condition" {
      values = { true = "Not${self.operator}", false = self.operator }
      wrap   = coalesce(old, false) ? "Not${self.operator}" : self.operator
    }
    set "operator" { value = self.negate_condition }
    remove "negate_condition" {}
  }
  rename "conditions.post_args_condition.post_args_name" { to = "name" }
  rename "conditions.post_args_condition.match_values" { to = "values" }
  rename "conditions.post_args_condition" { to = "post_argument" }
}

resource "azurerm_cdn_frontdoor_rule" {
  has     = ["conditions.query_string_condition"]
  message = "`query_string_condition` is now `query_string`"
  state = { "conditions.query_string_condition.values" = "refreshed", "conditions.query_string" = "refreshed" }
  nested "conditions.query_string_condition" {
    has = ["negate_condition"]
    change "negate_condition" {
      values = { true = "Not${self.operator}", false = self.operator }
      wrap   = coalesce(old, false) ? "Not${self.operator}" : self.operator
    }
    set "operator" { value = self.negate_condition }
    remove "negate_condition" {}
  }
  rename "conditions.query_string_condition.match_values" { to = "values" }
  rename "conditions.query_string_condition" { to = "query_string" }
}

resource "azurerm_cdn_frontdoor_rule" {
  has     = ["conditions.remote_address_condition"]
  message = "`remote_address_condition` is now `remote_address`"
  state = { "conditions.remote_address_condition.values" = "refreshed", "conditions.remote_address" = "refreshed" }
  nested "conditions.remote_address_condition" {
    add "operator" { value = "IPMatch" }
  }
  nested "conditions.remote_address_condition" {
    has = ["negate_condition"]
    change "negate_condition" {
      values = { true = "Not${self.operator}", false = self.operator }
      wrap   = coalesce(old, false) ? "Not${self.operator}" : self.operator
    }
    set "operator" { value = self.negate_condition }
    remove "negate_condition" {}
  }
  rename "conditions.remote_address_condition.match_values" { to = "values" }
  rename "conditions.remote_address_condition" { to = "remote_address" }
}

resource "azurerm_cdn_frontdoor_rule" {
  has     = ["conditions.request_body_condition"]
  message = "`request_body_condition` is now `request_body`"
  state = { "conditions.request_body_condition.values" = "refreshed", "conditions.request_body" = "refreshed" }
  nested "conditions.request_body_condition" {
    has = ["negate_condition"]
    change "negate_condition" {
      values = { true = "Not${self.operator}", false = self.operator }
      wrap   = coalesce(old, false) ? "Not${self.operator}" : self.operator
    }
    set "operator" { value = self.negate_condition }
    remove "negate_condition" {}
  }
  rename "conditions.request_body_condition.match_values" { to = "values" }
  rename "conditions.request_body_condition" { to = "request_body" }
}

resource "azurerm_cdn_frontdoor_rule" {
  has     = ["conditions.request_header_condition"]
  message = "`request_header_condition` is now `request_header`"
  state = {
    "conditions.request_header_condition.name" = "refreshed"
    "conditions.request_header_condition.values" = "refreshed"
    "conditions.request_header" = "refreshed"
  }
  nested "conditions.request_header_condition" {
    has = ["negate_condition"]
    change "negate_condition" {
      values = { true = "Not${self.operator}", false = self.operator }
      wrap   = coalesce(old, false) ? "Not${self.operator}" : self.operator
    }
    set "operator" { value = self.negate_condition }
    remove "negate_condition" {}
  }
  rename "conditions.request_header_condition.header_name" { to = "name" }
  rename "conditions.request_header_condition.match_values" { to = "values" }
  rename "conditions.request_header_condition" { to = "request_header" }
}

resource "azurerm_cdn_frontdoor_rule" {
  has     = ["conditions.request_method_condition"]
  message = "`request_method_condition` is now `request_method`"
  state = { "conditions.request_method_condition.values" = "refreshed", "conditions.request_method" = "refreshed" }
  nested "conditions.request_method_condition" {
    add "operator" { value = "Equal" }
  }
  nested "conditions.request_method_condition" {
    has = ["negate_condition"]
    change "negate_condition" {
      values = { true = "Not${self.operator}", false = self.operator }
      wrap   = coalesce(old, false) ? "Not${self.operator}" : self.operator
    }
    set "operator" { value = self.negate_condition }
    remove "negate_condition" {}
  }
  rename "conditions.request_method_condition.match_values" { to = "values" }
  rename "conditions.request_method_condition" { to = "request_method" }
}

resource "azurerm_cdn_frontdoor_rule" {
  has     = ["conditions.request_scheme_condition"]
  message = "`request_scheme_condition` is now `request_scheme`"
  state = { "conditions.request_scheme_condition.values" = "refreshed", "conditions.request_scheme" = "refreshed" }
  nested "conditions.request_scheme_condition" {
    add "operator" { value = "Equal" }
  }
  nested "conditions.request_scheme_condition" {
    has = ["negate_condition"]
    change "negate_condition" {
      values = { true = "Not${self.operator}", false = self.operator }
      wrap   = coalesce(old, false) ? "Not${self.operator}" : self.operator
    }
    set "operator" { value = self.negate_condition }
    remove "negate_condition" {}
  }
  rename "conditions.request_scheme_condition.match_values" { to = "values" }
  rename "conditions.request_scheme_condition" { to = "request_scheme" }
}

resource "azurerm_cdn_frontdoor_rule" {
  has     = ["conditions.request_uri_condition"]
  message = "`request_uri_condition` is now `request_url`"
  state = { "conditions.request_uri_condition.values" = "refreshed", "conditions.request_url" = "refreshed" }
  nested "conditions.request_uri_condition" {
    has = ["negate_condition"]
    change "negate_condition" {
      values = { true = "Not${self.operator}", false = self.operator }
      wrap   = coalesce(old, false) ? "Not${self.operator}" : self.operator
    }
    set "operator" { value = self.negate_condition }
    remove "negate_condition" {}
  }
  rename "conditions.request_uri_condition.match_values" { to = "values" }
  rename "conditions.request_uri_condition" { to = "request_url" }
}

resource "azurerm_cdn_frontdoor_rule" {
  has     = ["conditions.server_port_condition"]
  message = "`server_port_condition` is now `server_port`"
  state = { "conditions.server_port_condition.values" = "refreshed", "conditions.server_port" = "refreshed" }
  nested "conditions.server_port_condition" {
    has = ["negate_condition"]
    change "negate_condition" {
      values = { true = "Not${self.operator}", false = self.operator }
      wrap   = coalesce(old, false) ? "Not${self.operator}" : self.operator
    }
    set "operator" { value = self.negate_condition }
    remove "negate_condition" {}
  }
  rename "conditions.server_port_condition.match_values" { to = "values" }
  rename "conditions.server_port_condition" { to = "server_port" }
}

resource "azurerm_cdn_frontdoor_rule" {
  has     = ["conditions.socket_address_condition"]
  message = "`socket_address_condition` is now `socket_address`"
  state = { "conditions.socket_address_condition.values" = "refreshed", "conditions.socket_address" = "refreshed" }
  nested "conditions.socket_address_condition" {
    add "operator" { value = "IPMatch" }
  }
  nested "conditions.socket_address_condition" {
    has = ["negate_condition"]
    change "negate_condition" {
      values = { true = "Not${self.operator}", false = self.operator }
      wrap   = coalesce(old, false) ? "Not${self.operator}" : self.operator
    }
    set "operator" { value = self.negate_condition }
    remove "negate_condition" {}
  }
  rename "conditions.socket_address_condition.match_values" { to = "values" }
  rename "conditions.socket_address_condition" { to = "socket_address" }
}

resource "azurerm_cdn_frontdoor_rule" {
  has     = ["conditions.ssl_protocol_condition"]
  message = "`ssl_protocol_condition` is now `ssl_protocol`"
  state = { "conditions.ssl_protocol_condition.values" = "refreshed", "conditions.ssl_protocol" = "refreshed" }
  nested "conditions.ssl_protocol_condition" {
    add "operator" { value = "Equal" }
  }
  nested "conditions.ssl_protocol_condition" {
    has = ["negate_condition"]
    change "negate_condition" {
      values = { true = "Not${self.operator}", false = self.operator }
      wrap   = coalesce(old, false) ? "Not${self.operator}" : self.operator
    }
    set "operator" { value = self.negate_condition }
    remove "negate_condition" {}
  }
  rename "conditions.ssl_protocol_condition.match_values" { to = "values" }
  rename "conditions.ssl_protocol_condition" { to = "ssl_protocol" }
}

resource "azurerm_cdn_frontdoor_rule" {
  has     = ["conditions.url_file_extension_condition"]
  message = "`url_file_extension_condition` is now `request_file_extension`"
  state = {
    "conditions.url_file_extension_condition.values" = "refreshed"
    "conditions.request_file_extension" = "refreshed"
  }
  nested "conditions.url_file_extension_condition" {
    has = ["negate_condition"]
    change "negate_condition" {
      values = { true = "Not${self.operator}", false = self.operator }
      wrap   = coalesce(old, false) ? "Not${self.operator}" : self.operator
    }
    set "operator" { value = self.negate_condition }
    remove "negate_condition" {}
  }
  rename "conditions.url_file_extension_condition.match_values" { to = "values" }
  rename "conditions.url_file_extension_condition" { to = "request_file_extension" }
}

resource "azurerm_cdn_frontdoor_rule" {
  has     = ["conditions.url_filename_condition"]
  message = "`url_filename_condition` is now `request_filename`"
  state = { "conditions.url_filename_condition.values" = "refreshed", "conditions.request_filename" = "refreshed" }
  nested "conditions.url_filename_condition" {
    has = ["negate_condition"]
    change "negate_condition" {
      values = { true = "Not${self.operator}", false = self.operator }
      wrap   = coalesce(old, false) ? "Not${self.operator}" : self.operator
    }
    set "operator" { value = self.negate_condition }
    remove "negate_condition" {}
  }
  rename "conditions.url_filename_condition.match_values" { to = "values" }
  rename "conditions.url_filename_condition" { to = "request_filename" }
}

resource "azurerm_cdn_frontdoor_rule" {
  has     = ["conditions.url_path_condition"]
  message = "`url_path_condition` is now `request_path`"
  state = { "conditions.url_path_condition.values" = "refreshed", "conditions.request_path" = "refreshed" }
  nested "conditions.url_path_condition" {
    has = ["negate_condition"]
    change "negate_condition" {
      values = { true = "Not${self.operator}", false = self.operator }
      wrap   = coalesce(old, false) ? "Not${self.operator}" : self.operator
    }
    set "operator" { value = self.negate_condition }
    remove "negate_condition" {}
  }
  rename "conditions.url_path_condition.match_values" { to = "values" }
  rename "conditions.url_path_condition" { to = "request_path" }
}

resource "azurerm_cdn_frontdoor_rule" {
  report "conditions.remote_address.operator" {
    values  = ["Any", "NotAny"]
    message = "a condition on an address no longer takes the operator `Any`"
    help    = "`Any` matches each request, so delete the condition."
  }
  report "conditions.socket_address.operator" {
    values  = ["Any", "NotAny"]
    message = "a condition on an address no longer takes the operator `Any`"
    help    = "`Any` matches each request, so delete the condition."
  }
}

# Compute

resource "azurerm_linux_virtual_machine|azurerm_windows_virtual_machine" {
  remove "vm_agent_platform_updates_enabled" {}
}

resource "azurerm_windows_virtual_machine|azurerm_windows_virtual_machine_scale_set" {
  state = { automatic_updates_enabled = "refreshed" }
  rename "enable_automatic_updates" { to = "automatic_updates_enabled" }
}

resource "azurerm_linux_virtual_machine_scale_set|azurerm_windows_virtual_machine_scale_set" {
  state = {
    "automatic_os_upgrade_policy.automatic_os_upgrade_enabled" = "refreshed"
    "automatic_os_upgrade_policy.automatic_rollback_enabled" = "refreshed"
  }
  rename "automatic_os_upgrade_policy.enable_automatic_os_upgrade" { to = "automatic_os_upgrade_enabled" }
  rename "automatic_os_upgrade_policy.disable_automatic_rollback" {
    to     = "automatic_rollback_enabled"
    values = { true = false, false = true }
    wrap   = !old
  }
  references "automatic_os_upgrade_policy.disable_automatic_rollback" {
    to   = "automatic_rollback_enabled"
    wrap = !old
  }
}

resource "azurerm_linux_virtual_machine_scale_set|azurerm_orchestrated_virtual_machine_scale_set|azurerm_windows_virtual_machine_scale_set" {
  state = {
    "data_disk.disk_iops_read_write" = "refreshed"
    "data_disk.disk_mbps_read_write" = "refreshed"
    "network_interface.accelerated_networking_enabled" = "refreshed"
    "network_interface.ip_forwarding_enabled" = "refreshed"
  }
  rename "data_disk.ultra_ssd_disk_iops_read_write" { to = "disk_iops_read_write" }
  rename "data_disk.ultra_ssd_disk_mbps_read_write" { to = "disk_mbps_read_write" }
  rename "network_interface.enable_accelerated_networking" { to = "accelerated_networking_enabled" }
  rename "network_interface.enable_ip_forwarding" { to = "ip_forwarding_enabled" }
}

data "azurerm_virtual_machine_scale_set" {
  references "network_interface.enable_accelerated_networking" { to = "accelerated_networking_enabled" }
  references "network_interface.enable_ip_forwarding" { to = "ip_forwarding_enabled" }
}

resource "azurerm_orchestrated_virtual_machine_scale_set" {
  state = { "os_profile.windows_configuration.automatic_updates_enabled" = "refreshed" }
  rename "os_profile.windows_configuration.enable_automatic_updates" { to = "automatic_updates_enabled" }
}

resource "azurerm_orchestrated_virtual_machine_scale_set" {
  message = "`vm_sizes` is now `virtual_machine_size` blocks"
  nested "sku_profile" {
    has = ["vm_sizes"]
    add "virtual_machine_size" {
      for_each = self.vm_sizes
      content {
        name = each.value
      }
    }
    remove "vm_sizes" {}
  }
  references "sku_profile.vm_sizes" {
    to   = "virtual_machine_size"
    wrap = toset([for size in old : size.name])
  }
}

resource "azurerm_dedicated_host" {
  change "license_type" { replace = { None = null } }
}

resource "azurerm_disk_encryption_set|azurerm_cosmosdb_account|azurerm_mssql_managed_instance_transparent_data_encryption|azurerm_mssql_server_transparent_data_encryption" {
  state = { key_vault_key_id = "refreshed" }
  rename "managed_hsm_key_id" { to = "key_vault_key_id" }
}

# Containers

# Stating `false` would replace a cluster whose issuer Azure has turned on, and `true` cannot be taken back.
resource "azurerm_kubernetes_cluster" {
  provider_below = "5.0"
  lacks          = ["oidc_issuer_enabled"]
  message        = "`oidc_issuer_enabled` is now true unless it is set"
  ignore_changes "oidc_issuer_enabled" {}
}

resource "azurerm_kubernetes_cluster" {
  lacks   = ["node_provisioning_profile"]
  message = "`node_provisioning_profile` is now required, and a cluster that had none is `Manual`"
  add "node_provisioning_profile" {
    content {
      mode = "Manual"
    }
  }
}

# The rule above leaves only a `dynamic` block that may make none.
resource "azurerm_kubernetes_cluster" {
  provider_below = "5.0"
  lacks          = ["node_provisioning_profile"]
  report {
    message = "`node_provisioning_profile` is now required, and a cluster that had none is `Manual`"
  }
}

resource "azurerm_kubernetes_cluster" {
  state = {
    "default_node_pool.kubelet_config.container_log_max_files" = "refreshed"
    "default_node_pool.linux_os_config.transparent_huge_page" = "refreshed"
  }
  rename "default_node_pool.kubelet_config.container_log_max_line" { to = "container_log_max_files" }
  rename "default_node_pool.linux_os_config.transparent_huge_page_enabled" { to = "transparent_huge_page" }
}

resource "azurerm_kubernetes_cluster_node_pool" {
  state = {
    "kubelet_config.container_log_max_files" = "refreshed"
    "linux_os_config.transparent_huge_page" = "refreshed"
  }
  rename "kubelet_config.container_log_max_line" { to = "container_log_max_files" }
  rename "linux_os_config.transparent_huge_page_enabled" { to = "transparent_huge_page" }
}

resource "azurerm_container_app_environment" {
  provider_below = "5.0"
  has            = ["log_analytics_workspace_id"]
  default "logs_destination" { value = "log-analytics" }
}

resource "azurerm_container_registry" {
  state = { "georeplications.global_endpoint_routing_enabled" = "refreshed" }
  rename "georeplications.regional_endpoint_enabled" { to = "global_endpoint_routing_enabled" }
  nested "georeplications" {
    add "global_endpoint_routing_enabled" { value = false }
  }
}

resource "azurerm_container_registry" {
  warn "trust_policy_enabled" {
    other_than = ["false"]
    message    = "provider 5 no longer manages content trust"
    help       = "The registry keeps its setting. A new one does not get it."
  }
  remove "trust_policy_enabled" {}
}

# Web apps

resource "azurerm_linux_web_app|azurerm_linux_web_app_slot" {
  report "site_config.application_stack.ruby_version" {
    values  = ["?*"]
    message = "App Service no longer has a Ruby stack"
    help    = "Run the app from a container image."
  }
  remove "site_config.application_stack.ruby_version" {}
  note = "An app that was given a `ruby_version` now needs another stack."
}

# Provider 4 turned it on in an App Service Environment, where provider 5 refuses to turn it off.
resource "azurerm_windows_web_app|azurerm_windows_web_app_slot" {
  provider_below = "5.0"
  lacks          = ["virtual_network_image_pull_enabled"]
  message        = "`virtual_network_image_pull_enabled` no longer keeps the value that Azure has"
  ignore_changes "virtual_network_image_pull_enabled" {}
}

resource "azurerm_logic_app_standard" {
  state = { public_network_access = "refreshed" }
  move "site_config.public_network_access_enabled" {
    to     = "public_network_access"
    values = { true = "Enabled", false = "Disabled" }
    wrap   = old ? "Enabled" : "Disabled"
  }
}

resource "azurerm_logic_app_standard" {
  provider_below = "5.0"
  lacks          = ["public_network_access", "site_config.public_network_access_enabled"]
  message        = "`public_network_access` is now `Enabled` unless it is set"
  ignore_changes "public_network_access" {}
}

resource "azurerm_logic_app_standard" {
  provider_below = "5.0"
  lacks          = ["client_certificate_mode"]
  warn {
    message = "`client_certificate_mode` is now `Required` unless it is set"
    help    = "An app that exists has that mode, with certificates off. One that is made anew asks for them: set `Optional` if it must not."
  }
}

resource "azurerm_spring_cloud_connection" {
  change "client_type" { replace = { none = null } }
}

resource "azurerm_api_management" {
  state = {
    "hostname_configuration.developer_portal.key_vault_certificate_id" = "refreshed"
    "hostname_configuration.management.key_vault_certificate_id" = "refreshed"
    "hostname_configuration.portal.key_vault_certificate_id" = "refreshed"
    "hostname_configuration.proxy.key_vault_certificate_id" = "refreshed"
    "hostname_configuration.scm.key_vault_certificate_id" = "refreshed"
    "protocols.http2_enabled" = "refreshed"
    "security.backend_ssl30_enabled" = "refreshed"
    "security.backend_tls10_enabled" = "refreshed"
    "security.backend_tls11_enabled" = "refreshed"
    "security.frontend_ssl30_enabled" = "refreshed"
    "security.frontend_tls10_enabled" = "refreshed"
    "security.frontend_tls11_enabled" = "refreshed"
  }
  rename "hostname_configuration.developer_portal.key_vault_id" { to = "key_vault_certificate_id" }
  rename "hostname_configuration.management.key_vault_id" { to = "key_vault_certificate_id" }
  rename "hostname_configuration.portal.key_vault_id" { to = "key_vault_certificate_id" }
  rename "hostname_configuration.proxy.key_vault_id" { to = "key_vault_certificate_id" }
  rename "hostname_configuration.scm.key_vault_id" { to = "key_vault_certificate_id" }
  rename "protocols.enable_http2" { to = "http2_enabled" }
  rename "security.enable_backend_ssl30" { to = "backend_ssl30_enabled" }
  rename "security.enable_backend_tls10" { to = "backend_tls10_enabled" }
  rename "security.enable_backend_tls11" { to = "backend_tls11_enabled" }
  rename "security.enable_frontend_ssl30" { to = "frontend_ssl30_enabled" }
  rename "security.enable_frontend_tls10" { to = "frontend_tls10_enabled" }
  rename "security.enable_frontend_tls11" { to = "frontend_tls11_enabled" }
}

data "azurerm_api_management" {
  references "hostname_configuration.developer_portal.key_vault_id" { to = "key_vault_certificate_id" }
  references "hostname_configuration.management.key_vault_id" { to = "key_vault_certificate_id" }
  references "hostname_configuration.portal.key_vault_id" { to = "key_vault_certificate_id" }
  references "hostname_configuration.proxy.key_vault_id" { to = "key_vault_certificate_id" }
  references "hostname_configuration.scm.key_vault_id" { to = "key_vault_certificate_id" }
}

resource "azurerm_api_management_custom_domain" {
  state = {
    "developer_portal.key_vault_certificate_id" = "refreshed"
    "gateway.key_vault_certificate_id" = "refreshed"
    "management.key_vault_certificate_id" = "refreshed"
    "portal.key_vault_certificate_id" = "refreshed"
    "scm.key_vault_certificate_id" = "refreshed"
  }
  rename "developer_portal.key_vault_id" { to = "key_vault_certificate_id" }
  rename "gateway.key_vault_id" { to = "key_vault_certificate_id" }
  rename "management.key_vault_id" { to = "key_vault_certificate_id" }
  rename "portal.key_vault_id" { to = "key_vault_certificate_id" }
  rename "scm.key_vault_id" { to = "key_vault_certificate_id" }
}

resource "azurerm_bot_channel_ms_teams" {
  state = { calling_enabled = "refreshed" }
  rename "enable_calling" { to = "calling_enabled" }
}

resource "azurerm_bot_channels_registration|azurerm_bot_service_azure_bot|azurerm_bot_web_app" {
  lacks   = ["microsoft_app_type"]
  message = "`microsoft_app_type` is now required, and another value than Azure has would replace the bot"
  add "microsoft_app_type" { value = "MultiTenant" }
  ignore_changes "microsoft_app_type" {}
}

# Identities and keys

# A module that passes both names on gives a value to one of them at most.
resource "azurerm_key_vault" {
  has     = ["enable_rbac_authorization", "rbac_authorization_enabled"]
  message = "`enable_rbac_authorization` is now `rbac_authorization_enabled`"
  set "rbac_authorization_enabled" {
    value = self.rbac_authorization_enabled != null ? self.rbac_authorization_enabled : self.enable_rbac_authorization
  }
  remove "enable_rbac_authorization" {}
  references "enable_rbac_authorization" { to = "rbac_authorization_enabled" }
}

resource "azurerm_key_vault" {
  state = { rbac_authorization_enabled = "refreshed" }
  rename "enable_rbac_authorization" { to = "rbac_authorization_enabled" }
}

resource "azurerm_key_vault" {
  message = "`rbac_authorization_enabled` is now required, and a vault that did not set it has access policies"
  add "rbac_authorization_enabled" { value = false }
}

resource "azurerm_key_vault" {
  state = { "*" = "refreshed" }
  add_resource "azurerm_key_vault_certificate_contacts" {
    take      = { contact = "contact" }
    import_id = "${this.vault_uri}certificates/contacts"
    content {
      key_vault_id = this.id
    }
  }
}

data "azurerm_key_vault" {
  references "enable_rbac_authorization" { to = "rbac_authorization_enabled" }
}

resource "azurerm_federated_identity_credential" {
  state = { user_assigned_identity_id = "refreshed" }
  rename "parent_id" { to = "user_assigned_identity_id" }
  remove "resource_group_name" {}
}

data "azurerm_role_definition" {
  provider_below = "5.0"
  has            = ["name"]
  lacks          = ["role_definition_id"]
  message        = "`role_definition_id` of a role that is found by name was its resource ID, and is now its UUID"
  references "role_definition_id" { to = "id" }
}

resource "azurerm_policy_set_definition" {
  report "management_group_id" {
    message     = "a policy set of a management group is now an `azurerm_management_group_policy_set_definition`"
    help        = "Change the type, run `terraform state rm` on the old address, and import the set by its `id`. Deleting only the argument would replace it."
    may_replace = true
  }
}

# Monitoring

resource "azurerm_application_insights" {
  state = { daily_data_cap_notifications_enabled = "refreshed", ip_masking_enabled = "refreshed" }
  rename "daily_data_cap_notifications_disabled" {
    to     = "daily_data_cap_notifications_enabled"
    values = { true = false, false = true }
    wrap   = !old
  }
  references "daily_data_cap_notifications_disabled" {
    to   = "daily_data_cap_notifications_enabled"
    wrap = !old
  }
  rename "disable_ip_masking" {
    to     = "ip_masking_enabled"
    values = { true = false, false = true }
    wrap   = !old
  }
  references "disable_ip_masking" {
    to   = "ip_masking_enabled"
    wrap = !old
  }
}

resource "azurerm_application_insights|azurerm_cosmosdb_account|azurerm_log_analytics_workspace" {
  state = { local_authentication_enabled = "refreshed" }
  rename "local_authentication_disabled" {
    to     = "local_authentication_enabled"
    values = { true = false, false = true }
    wrap   = !old
  }
  references "local_authentication_disabled" {
    to   = "local_authentication_enabled"
    wrap = !old
  }
}

resource "azurerm_log_analytics_workspace" {
  state = { internet_ingestion_access_type = "refreshed", internet_query_access_type = "refreshed" }
  rename "internet_ingestion_enabled" {
    to     = "internet_ingestion_access_type"
    values = { true = "Enabled", false = "Disabled" }
    wrap   = old ? "Enabled" : "Disabled"
  }
  rename "internet_query_enabled" {
    to     = "internet_query_access_type"
    values = { true = "Enabled", false = "Disabled" }
    wrap   = old ? "Enabled" : "Disabled"
  }
  references "internet_ingestion_enabled" {
    to   = "internet_ingestion_access_type"
    wrap = old == "Enabled"
  }
  references "internet_query_enabled" {
    to   = "internet_query_access_type"
    wrap = old == "Enabled"
  }
}

resource "azurerm_log_analytics_linked_storage_account" {
  state = { workspace_id = "refreshed" }
  rename "workspace_resource_id" { to = "workspace_id" }
}

resource "azurerm_monitor_diagnostic_setting" {
  has     = ["metric"]
  message = "`metric` is now `enabled_metric`, for the categories that are on"
  state = { enabled_metric = "refreshed" }
  remove "metric" { unless = try(self.enabled, true) }
  remove "metric.enabled" {}
  remove "metric.retention_policy" {}
  rename "metric" { to = "enabled_metric" }
}

# Azure no longer applies these. A storage account's management policy deletes old logs instead.
resource "azurerm_monitor_aad_diagnostic_setting|azurerm_monitor_diagnostic_setting" {
  remove "enabled_log.retention_policy" {}
}

resource "azurerm_datadog_monitor_sso_configuration" {
  state = { single_sign_on = "refreshed" }
  rename "single_sign_on_enabled" { to = "single_sign_on" }
}

resource "azurerm_iot_security_solution" {
  state = { recommendations = "refreshed" }
  rename "recommendations_enabled" { to = "recommendations" }
}

resource "azurerm_security_center_automation" {
  change "action.type" { replace = { loganalytics = "Workspace", LogAnalytics = "Workspace" } }
}

resource "azurerm_sentinel_alert_rule_fusion" {
  remove "name" {}
}

# Messages and events

resource "azurerm_communication_service" {
  message = "`data_location` is now required, and was `United States` unless it was set"
  add "data_location" { value = "United States" }
}

# The only value that it takes is 1.2, so the old default cannot be written.
resource "azurerm_iothub" {
  provider_since = "4.0"
  provider_below = "4.68"
  lacks          = ["min_tls_version"]
  message        = "`min_tls_version` is now 1.2 unless it is set, which would replace the hub"
  ignore_changes "min_tls_version" {}
}

resource "azurerm_eventgrid_event_subscription|azurerm_eventgrid_system_topic_event_subscription" {
  state = {
    eventhub_id = "refreshed"
    hybrid_connection_id = "refreshed"
    service_bus_queue_id = "refreshed"
    service_bus_topic_id = "refreshed"
  }
  rename "eventhub_endpoint_id" { to = "eventhub_id" }
  rename "hybrid_connection_endpoint_id" { to = "hybrid_connection_id" }
  rename "service_bus_queue_endpoint_id" { to = "service_bus_queue_id" }
  rename "service_bus_topic_endpoint_id" { to = "service_bus_topic_id" }
}

resource "azurerm_eventgrid_system_topic" {
  state = { source_resource_id = "refreshed" }
  rename "source_arm_resource_id" { to = "source_resource_id" }
  references "metric_arm_resource_id" { to = "metric_resource_id" }
}

data "azurerm_eventgrid_system_topic" {
  references "metric_arm_resource_id" { to = "metric_resource_id" }
  references "source_arm_resource_id" { to = "source_resource_id" }
}

resource "azurerm_eventhub" {
  has        = ["namespace_name"]
  needs_data = { azurerm_client_config = "current" }
  state = { namespace_id = "refreshed" }
  rename "namespace_name" {
    to    = "namespace_id"
    id_of = "azurerm_eventhub_namespace"
    wrap  = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.EventHub/namespaces/${old}"
  }
  remove "resource_group_name" {}
  references "namespace_name" {
    to   = "namespace_id"
    wrap = basename(old)
  }
  references "resource_group_name" {
    to   = "namespace_id"
    wrap = element(split("/", old), 4)
  }
}

# Provider 4 filled both in for a hub that was given its `namespace_id`.
resource "azurerm_eventhub" {
  lacks = ["namespace_name"]
  references "namespace_name" {
    to   = "namespace_id"
    wrap = basename(old)
  }
  references "resource_group_name" {
    to   = "namespace_id"
    wrap = element(split("/", old), 4)
  }
}

data "azurerm_servicebus_namespace_authorization_rule|azurerm_servicebus_namespace_disaster_recovery_config|azurerm_servicebus_queue|azurerm_servicebus_topic" {
  has        = ["namespace_name"]
  needs_data = { azurerm_client_config = "current" }
  rename "namespace_name" {
    to    = "namespace_id"
    id_of = "azurerm_servicebus_namespace"
    wrap  = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.ServiceBus/namespaces/${old}"
  }
  remove "resource_group_name" {}
}

data "azurerm_servicebus_subscription" {
  has        = ["topic_name"]
  needs_data = { azurerm_client_config = "current" }
  rename "topic_name" {
    to    = "topic_id"
    id_of = "azurerm_servicebus_topic"
    wrap  = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.ServiceBus/namespaces/${self.namespace_name}/topics/${old}"
  }
  remove "namespace_name" {}
  remove "resource_group_name" {}
}

data "azurerm_servicebus_queue|azurerm_servicebus_subscription|azurerm_servicebus_topic" {
  references "enable_batched_operations" { to = "batched_operations_enabled" }
  references "enable_express" { to = "express_enabled" }
  references "enable_partitioning" { to = "partitioning_enabled" }
}

# Databases and analytics

data "azurerm_cosmosdb_account" {
  provider_below = "5.0"
  message        = "`ip_range_filter` was one string with commas, and is now a list"
  references "ip_range_filter" { wrap = join(",", old) }
}

# Azure reports an enclave type for some databases that set none, and the provider replaces one that loses it.
resource "azurerm_mssql_database|azurerm_mssql_elasticpool" {
  provider_below = "5.0"
  lacks          = ["enclave_type"]
  message        = "`enclave_type` no longer keeps the value that Azure has"
  ignore_changes "enclave_type" {}
}

resource "azurerm_mssql_database" {
  state = { "threat_detection_policy.email_account_admins_enabled" = "refreshed" }
  rename "threat_detection_policy.email_account_admins" {
    to     = "email_account_admins_enabled"
    values = { Enabled = true, Disabled = false }
    wrap   = old == "Enabled"
  }
  references "threat_detection_policy.email_account_admins" {
    to   = "email_account_admins_enabled"
    wrap = old ? "Enabled" : "Disabled"
  }
}

resource "azurerm_mssql_database|azurerm_mssql_managed_database" {
  remove "long_term_retention_policy.immutable_backups_enabled" {}
}

resource "azurerm_mssql_database_extended_auditing_policy|azurerm_mssql_server_extended_auditing_policy" {
  state = { blob_storage_endpoint = "refreshed" }
  rename "storage_endpoint" { to = "blob_storage_endpoint" }
}

resource "azurerm_mssql_managed_instance" {
  provider_below = "5.0"
  lacks          = ["proxy_override"]
  message        = "`proxy_override` is now `Redirect` unless it is set"
  ignore_changes "proxy_override" {}
}

resource "azurerm_mssql_server_security_alert_policy" {
  state = { email_account_admins_enabled = "refreshed" }
  rename "email_account_admins" { to = "email_account_admins_enabled" }
}

# Backups are encrypted where there is an `encryption_password`.
resource "azurerm_mssql_virtual_machine" {
  remove "auto_backup.encryption_enabled" {}
}

resource "azurerm_mysql_flexible_server" {
  state = { "customer_managed_key.key_vault_key_id" = "refreshed" }
  rename "customer_managed_key.managed_hsm_key_id" { to = "key_vault_key_id" }
  references "public_network_access_enabled" {
    to   = "public_network_access"
    wrap = old == "Enabled"
  }
}

resource "azurerm_data_factory_linked_service_azure_blob_storage" {
  state = { sas_token_linked_key_vault_key = "refreshed" }
  rename "key_vault_sas_token" { to = "sas_token_linked_key_vault_key" }
}

resource "azurerm_data_factory_linked_service_azure_databricks" {
  state = { msi_workspace_id = "refreshed" }
  rename "msi_work_space_resource_id" { to = "msi_workspace_id" }
}

resource "azurerm_data_factory_linked_service_mysql" {
  provider_below = "5.0"
  default "driver_version" { value = "V1" }
}

resource "azurerm_data_factory_pipeline" {
  state = { monitor_metrics_after_duration = "refreshed" }
  rename "moniter_metrics_after_duration" { to = "monitor_metrics_after_duration" }
}

# Azure does not return a cluster's storage, and the provider has no state upgrade for the new names.
resource "azurerm_hdinsight_*_cluster" {
  has     = ["storage_account.storage_container_id"]
  message = "the arguments of `storage_account` have new names, which the state lacks, so it is now ignored"
  state = {
    "storage_account.storage_container_url" = "replaces"
    "storage_account.storage_account_id"    = "replaces"
  }
  rename "storage_account.storage_container_id" { to = "storage_container_url" }
  rename "storage_account.storage_resource_id" { to = "storage_account_id" }
  ignore_changes "storage_account" {}
}

resource "azurerm_hdinsight_*_cluster" {
  has     = ["storage_account_gen2.storage_resource_id"]
  message = "the arguments of `storage_account_gen2` have new names, which the state lacks, so it is now ignored"
  state = {
    "storage_account_gen2.storage_account_id"        = "replaces"
    "storage_account_gen2.user_assigned_identity_id" = "replaces"
  }
  rename "storage_account_gen2.storage_resource_id" { to = "storage_account_id" }
  rename "storage_account_gen2.managed_identity_resource_id" { to = "user_assigned_identity_id" }
  ignore_changes "storage_account_gen2" {}
}

resource "azurerm_hdinsight_*_cluster" {
  lacks   = ["tls_min_version"]
  message = "`tls_min_version` is now required, and another value than Azure has would replace the cluster"
  add "tls_min_version" { value = "1.2" }
  ignore_changes "tls_min_version" {}
}

resource "azurerm_kusto_attached_database_configuration" {
  state = { cluster_id = "refreshed" }
  rename "cluster_resource_id" { to = "cluster_id" }
}

resource "azurerm_kusto_cluster" {
  state = { language_extension = "refreshed" }
  rename "language_extensions" { to = "language_extension" }
}

resource "azurerm_kusto_eventgrid_data_connection" {
  state = { eventgrid_event_subscription_id = "refreshed", managed_identity_id = "refreshed" }
  rename "eventgrid_resource_id" { to = "eventgrid_event_subscription_id" }
  rename "managed_identity_resource_id" { to = "managed_identity_id" }
}

resource "azurerm_powerbi_embedded" {
  provider_below = "5.0"
  default "mode" { value = "Gen1" }
}

# Other arguments

resource "azurerm_automation_account" {
  remove "encryption.key_source" {}
}

resource "azurerm_nginx_deployment" {
  remove "diagnose_support_enabled" {}
  remove "managed_resource_group" {}
}

resource "azurerm_nginx_deployment" {
  report "logging_storage_account" {
    message = "`logging_storage_account` is gone"
    help    = "Send the logs to the account with an `azurerm_monitor_diagnostic_setting`."
  }
}

resource "azurerm_recovery_services_vault" {
  note = "Provider 5 cannot turn soft delete off."
  remove "soft_delete_enabled" {}
}

resource "azurerm_site_recovery_protection_container_mapping" {
  provider_below = "5.0"
  lacked         = ["automatic_update.enabled"]
  message        = "automatic updates were off without `enabled`, and are now on wherever there is an `automatic_update` block"
  remove "automatic_update" {}
}

resource "azurerm_site_recovery_protection_container_mapping" {
  has     = ["automatic_update.enabled"]
  message = "automatic updates are now on wherever there is an `automatic_update` block"
  remove "automatic_update" { unless = try(self.enabled, false) }
  remove "automatic_update.enabled" {}
}

resource "azurerm_site_recovery_replicated_vm" {
  provider_below = "5.0"
  report "network_interface" {
    message = "the addresses and subnets of a `network_interface` now belong in an `ip_configuration` block, and the interfaces are a list"
    help    = "Move them there, give the block the `name` of the source machine's IP configuration, and check the order in the plan."
  }
}

# Types whose successor takes the same resource

resource "azurerm_app_service_plan" {
  lacks      = ["is_xenon"]
  needs_data = { azurerm_client_config = "current" }
  state      = { "*" = "refreshed", sku_name = "refreshed", worker_count = "refreshed", os_type = "refreshed", per_site_scaling_enabled = "refreshed", zone_balancing_enabled = "refreshed" }
  rename_block {
    type      = "azurerm_service_plan"
    import_id = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.Web/serverFarms/${self.name}"
  }
  # The provider takes the system from `reserved` alone, whatever `kind` says.
  rename "reserved" {
    to     = "os_type"
    values = { true = "Linux", false = "Windows" }
    wrap   = coalesce(old, false) ? "Linux" : "Windows"
  }
  add "os_type" { value = "Windows" }
  remove "kind" {}
  remove "sku.tier" {}
  move "sku.capacity" { to = "worker_count" }
  move "sku.size" { to = "sku_name" }
  rename "per_site_scaling" { to = "per_site_scaling_enabled" }
  rename "zone_redundant" { to = "zone_balancing_enabled" }
}

data "azurerm_app_service_plan" {
  rename_block { type = "azurerm_service_plan" }
  references "per_site_scaling" { to = "per_site_scaling_enabled" }
  references "zone_redundant" { to = "zone_balancing_enabled" }
}

resource "azurerm_databricks_workspace_customer_managed_key" {
  state = { "*" = "refreshed" }
  rename_block {
    type      = "azurerm_databricks_workspace_root_dbfs_customer_managed_key"
    import_id = self.workspace_id
  }
}

resource "azurerm_extended_custom_location" {
  needs_data = { azurerm_client_config = "current" }
  state      = { "*" = "refreshed", authentication = "updates" }
  rename_block {
    type      = "azurerm_extended_location_custom_location"
    import_id = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.ExtendedLocation/customLocations/${self.name}"
  }
}

resource "azurerm_restore_point_collection" {
  needs_data = { azurerm_client_config = "current" }
  state      = { "*" = "refreshed" }
  rename_block {
    type      = "azurerm_virtual_machine_restore_point_collection"
    import_id = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.Compute/restorePointCollections/${self.name}"
  }
}

resource "azurerm_static_site" {
  needs_data = { azurerm_client_config = "current" }
  state      = { "*" = "refreshed" }
  note       = "The new type also manages preview environments, public access and `basic_auth`: check them in the plan."
  rename_block {
    type      = "azurerm_static_web_app"
    import_id = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.Web/staticSites/${self.name}"
  }
}

# Azure does not return how a domain was validated.
resource "azurerm_static_site_custom_domain" {
  state = { "*" = "refreshed", static_web_app_id = "refreshed", validation_type = "replaces" }
  rename_block {
    type      = "azurerm_static_web_app_custom_domain"
    import_id = "${self.static_site_id}/customDomains/${self.domain_name}"
  }
  rename "static_site_id" { to = "static_web_app_id" }
  ignore_changes "validation_type" {}
}

# Types that are left to a person

resource "azurerm_app_service|azurerm_app_service_slot|azurerm_function_app|azurerm_function_app_slot" {
  report {
    message = "provider 5 has a type for each system instead, such as `azurerm_linux_web_app` or `azurerm_windows_function_app_slot`"
    help    = "Rewrite the block for that type, whose `site_config` differs. Run `terraform state rm` on the old address, and import the app by its `id`."
  }
}

resource "azurerm_app_service_active_slot|azurerm_app_service_hybrid_connection" {
  report {
    message = "provider 5 has `azurerm_web_app_*` and `azurerm_function_app_*` types instead"
    help    = "Rewrite the block for one of them. Run `terraform state rm` on the old address, and import the new one."
  }
}

resource "azurerm_app_service_source_control_token" {
  report {
    message = "provider 5 has `azurerm_source_control_token` instead"
    help    = "Rewrite the block for it. Run `terraform state rm` on the old address, and import the new one."
  }
}

resource "azurerm_ai_services" {
  report {
    message = "provider 5 has `azurerm_cognitive_account` with the `kind` `AIServices` instead"
    help    = "Rewrite the block for it. Run `terraform state rm` on the old address, and import the account by its `id`."
  }
}

resource "azurerm_network_packet_capture" {
  report {
    message = "provider 5 has `azurerm_virtual_machine_packet_capture` and its like for scale sets instead"
    help    = "Rewrite the block for one of them. Run `terraform state rm` on the old address, and import the capture by its `id`."
  }
}

resource "azurerm_redis_enterprise_cluster|azurerm_redis_enterprise_database" {
  report {
    message = "provider 5 has no Redis Enterprise, and `azurerm_managed_redis` is another service"
    help    = "Move the data there first. Then run `terraform state rm` on this resource, and delete the block."
  }
}

resource "azurerm_postgresql_active_directory_administrator|azurerm_postgresql_configuration|azurerm_postgresql_database|azurerm_postgresql_firewall_rule|azurerm_postgresql_server|azurerm_postgresql_server_key|azurerm_postgresql_virtual_network_rule" {
  report {
    message = "provider 5 has no single PostgreSQL servers, which Azure has retired"
    help    = "Move to `azurerm_postgresql_flexible_server`. Run `terraform state rm` on this resource, and delete the block."
  }
}

resource "azurerm_automation_software_update_configuration|azurerm_batch_certificate|azurerm_data_protection_backup_instance_postgresql|azurerm_data_protection_backup_policy_postgresql|azurerm_hpc_cache*|azurerm_maps_creator|azurerm_orbital_*|azurerm_security_center_auto_provisioning|azurerm_spatial_anchors_account" {
  report {
    message = "provider 5 lacks this type, as Azure has retired the service"
    help    = "Run `terraform state rm` on it, and delete the block."
  }
}

data "azurerm_app_service|azurerm_function_app" {
  report {
    message = "provider 5 has a data source for each system instead"
    help    = "Use one such as `azurerm_linux_web_app` or `azurerm_windows_function_app`, and check the attributes that are read."
  }
}

# Values that are now refused

resource "azurerm_storage_account" {
  report "min_tls_version" {
    values  = ["TLS1_0", "TLS1_1"]
    message = "`min_tls_version` no longer takes a version of TLS below 1.2"
    help    = "Check that the clients speak TLS 1.2, then set that."
  }
}

resource "azurerm_eventhub_namespace|azurerm_mssql_managed_instance|azurerm_mssql_server|azurerm_redis_cache|azurerm_servicebus_namespace" {
  report "minimum_tls_version" {
    values  = ["1.0", "1.1", "Disabled"]
    message = "`minimum_tls_version` no longer takes a version of TLS below 1.2"
    help    = "Check that the clients speak TLS 1.2, then set that."
  }
}

resource "azurerm_cosmosdb_account" {
  report "minimal_tls_version" {
    values  = ["Tls", "Tls11"]
    message = "`minimal_tls_version` no longer takes a version of TLS below 1.2"
    help    = "Check that the clients speak TLS 1.2, then set that."
  }
}

resource "azurerm_logic_app_standard" {
  report "site_config.min_tls_version" {
    values  = ["1.0", "1.1"]
    message = "`min_tls_version` no longer takes a version of TLS below 1.2"
    help    = "Check that the clients speak TLS 1.2, then set that."
  }
  report "site_config.scm_min_tls_version" {
    values  = ["1.0", "1.1"]
    message = "`scm_min_tls_version` no longer takes a version of TLS below 1.2"
    help    = "Check that the clients speak TLS 1.2, then set that."
  }
}

resource "azurerm_cdn_endpoint_custom_domain" {
  report "cdn_managed_https.tls_version" {
    values  = ["None", "TLS10"]
    message = "`tls_version` no longer takes a version of TLS below 1.2"
    help    = "Check that the clients speak TLS 1.2, then set that."
  }
  report "user_managed_https.tls_version" {
    values  = ["None", "TLS10"]
    message = "`tls_version` no longer takes a version of TLS below 1.2"
    help    = "Check that the clients speak TLS 1.2, then set that."
  }
}

resource "azurerm_linux_function_app*|azurerm_linux_web_app*|azurerm_windows_function_app*|azurerm_windows_web_app*" {
  report "site_config.remote_debugging_version" {
    values  = ["VS2017", "VS2019"]
    message = "`remote_debugging_version` no longer takes this version"
    help    = "Set `VS2022`."
  }
}

resource "azurerm_mssql_managed_instance" {
  report "proxy_override" {
    values  = ["Default"]
    message = "`proxy_override` no longer takes `Default`"
    help    = "Set `Proxy` or `Redirect`, whichever the instance uses."
  }
}

resource "azurerm_synapse_spark_pool" {
  report "spark_version" {
    values  = ["3.2", "3.3"]
    message = "`spark_version` no longer takes this version"
    help    = "Move the pool to a later one."
  }
}

resource "azurerm_dashboard_grafana" {
  report "grafana_major_version" {
    values  = ["9", "10", "11"]
    message = "`grafana_major_version` no longer takes this version"
    help    = "Move to a later one."
  }
}

resource "azurerm_dashboard_grafana" {
  report "sku" {
    values  = ["Essential"]
    message = "`sku` no longer takes `Essential`"
    help    = "Move the instance to `Standard` in Azure first, then set that."
  }
}

resource "azurerm_static_web_app" {
  report "identity.type" {
    values  = ["SystemAssigned, UserAssigned"]
    message = "`type` no longer takes both kinds of identity"
    help    = "Keep one of them."
  }
}
