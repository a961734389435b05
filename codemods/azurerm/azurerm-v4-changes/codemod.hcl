format = 1

provider_upgrade "azurerm" {
  at_least = "4.0"
}

provider "azurerm" {
  provider_below = "4.0"
  lacks          = ["subscription_id"]
  warn {
    message = "`subscription_id` is no longer taken from the Azure CLI"
    help    = "Set it here, or set `ARM_SUBSCRIPTION_ID`."
  }
}

provider "azurerm" {
  lacks = ["resource_provider_registrations"]
  rename "skip_provider_registration" {
    to     = "resource_provider_registrations"
    values = { true = "none", false = null }
    wrap   = old ? "none" : "legacy"
  }
}

provider "azurerm" {
  provider_below = "4.0"
  default "features.log_analytics_workspace.permanently_delete_on_destroy" { value = true }
}

# These cannot be updated, so they have no time limit for it.
resource "azurerm_active_directory_domain_service_replica_set|azurerm_api_management_gateway_api|azurerm_api_management_group_user|azurerm_api_management_product_api|azurerm_api_management_product_group|azurerm_api_management_product_tag|azurerm_app_service_custom_hostname_binding|azurerm_app_service_public_certificate|azurerm_application_insights_api_key|azurerm_automation_job_schedule|azurerm_backup_container_storage_account|azurerm_cdn_frontdoor_rule_set|azurerm_data_protection_backup_policy_blob_storage|azurerm_data_protection_backup_policy_disk|azurerm_data_protection_backup_policy_postgresql|azurerm_express_route_circuit_authorization|azurerm_express_route_port_authorization|azurerm_iothub_consumer_group|azurerm_kusto_cluster_principal_assignment|azurerm_log_analytics_saved_search|azurerm_machine_learning_inference_cluster|azurerm_management_lock|azurerm_marketplace_agreement|azurerm_monitor_private_link_scoped_service|azurerm_mssql_outbound_firewall_rule|azurerm_mysql_flexible_database|azurerm_netapp_snapshot|azurerm_network_interface_application_gateway_backend_address_pool_association|azurerm_network_interface_application_security_group_association|azurerm_network_interface_backend_address_pool_association|azurerm_network_interface_nat_rule_association|azurerm_network_interface_security_group_association|azurerm_network_packet_capture|azurerm_postgresql_configuration|azurerm_postgresql_database|azurerm_postgresql_firewall_rule|azurerm_postgresql_flexible_server_active_directory_administrator|azurerm_redis_linked_server|azurerm_role_assignment|azurerm_site_recovery_fabric|azurerm_site_recovery_network_mapping|azurerm_site_recovery_protection_container|azurerm_static_site_custom_domain|azurerm_subnet_nat_gateway_association|azurerm_subnet_network_security_group_association|azurerm_subnet_route_table_association|azurerm_virtual_desktop_workspace_application_group_association|azurerm_virtual_hub_bgp_connection" {
  remove "timeouts.update" {}
}

# Networks

resource "azurerm_lb|azurerm_public_ip" {
  provider_below = "4.0"
  default "sku" { value = "Basic" }
}

resource "azurerm_palo_alto_local_rulestack_rule" {
  provider_below = "4.0"
  lacks          = ["protocol_ports"]
  default "protocol" { value = "application-default" }
}

resource "azurerm_network_function_collector_policy" {
  provider_below = "4.0"
  references "ipfx_ingestion.source_resource_ids" { now = "set" }
}

resource "azurerm_network_interface" {
  state = { accelerated_networking_enabled = "refreshed", ip_forwarding_enabled = "refreshed" }
  rename "enable_accelerated_networking" { to = "accelerated_networking_enabled" }
  rename "enable_ip_forwarding" { to = "ip_forwarding_enabled" }
}

data "azurerm_network_interface" {
  references "enable_accelerated_networking" { to = "accelerated_networking_enabled" }
  references "enable_ip_forwarding" { to = "ip_forwarding_enabled" }
}

resource "azurerm_route_table" {
  state = { bgp_route_propagation_enabled = "refreshed" }
  rename "disable_bgp_route_propagation" {
    to     = "bgp_route_propagation_enabled"
    values = { true = false, false = true }
    wrap   = !old
  }
  references "disable_bgp_route_propagation" {
    to   = "bgp_route_propagation_enabled"
    wrap = !old
  }
}

# To "enforce" the policies meant to turn them off.
resource "azurerm_subnet" {
  state = {
    private_endpoint_network_policies             = "refreshed"
    private_link_service_network_policies_enabled = "refreshed"
  }
  rename "enforce_private_link_endpoint_network_policies" {
    to     = "private_endpoint_network_policies"
    values = { true = "Disabled", false = "Enabled" }
    wrap   = old ? "Disabled" : "Enabled"
  }
  rename "private_endpoint_network_policies_enabled" {
    to     = "private_endpoint_network_policies"
    values = { true = "Enabled", false = "Disabled" }
    wrap   = old ? "Enabled" : "Disabled"
  }
  rename "enforce_private_link_service_network_policies" {
    to     = "private_link_service_network_policies_enabled"
    values = { true = false, false = true }
    wrap   = !old
  }
  references "enforce_private_link_endpoint_network_policies" {
    to   = "private_endpoint_network_policies"
    wrap = old == "Disabled"
  }
  references "private_endpoint_network_policies_enabled" {
    to   = "private_endpoint_network_policies"
    wrap = old == "Enabled"
  }
  references "enforce_private_link_service_network_policies" {
    to   = "private_link_service_network_policies_enabled"
    wrap = !old
  }
}

data "azurerm_subnet" {
  references "enforce_private_link_endpoint_network_policies" {
    to   = "private_endpoint_network_policies"
    wrap = old == "Disabled"
  }
  references "private_endpoint_network_policies_enabled" {
    to   = "private_endpoint_network_policies"
    wrap = old == "Enabled"
  }
  references "enforce_private_link_service_network_policies" {
    to   = "private_link_service_network_policies_enabled"
    wrap = !old
  }
}

resource "azurerm_subnet" {
  provider_below = "4.0"
  lacks          = ["enforce_private_link_endpoint_network_policies", "private_endpoint_network_policies_enabled"]
  default "private_endpoint_network_policies" { value = "Enabled" }
}

resource "azurerm_virtual_network" {
  state = { "subnet.address_prefixes" = "refreshed" }
  rename "subnet.address_prefix" {
    to   = "address_prefixes"
    wrap = [old]
  }
  references "subnet.address_prefix" { to = "address_prefixes[0]" }
}

resource "azurerm_virtual_network" {
  provider_below = "4.0"
  nested "subnet" {
    lacks = ["private_endpoint_network_policies"]
    report {
      message = "a `subnet` block now manages `private_endpoint_network_policies`, its delegations, route table and service endpoints"
      help    = "If the plan changes any of them, write the values that the subnet has."
    }
  }
}

resource "azurerm_cdn_endpoint" {
  provider_below = "4.0"
  has            = ["is_compression_enabled"]
  lacks          = ["content_types_to_compress"]
  message        = "`content_types_to_compress` no longer keeps the value that Azure chose"
  note           = "Write the `content_types_to_compress` that it has, in place of `ignore_changes`."
  ignore_changes "content_types_to_compress" {}
}

resource "azurerm_cdn_endpoint_custom_domain" {
  report "user_managed_https.key_vault_certificate_id" {
    message = "`key_vault_certificate_id` is gone"
    help    = "Set `key_vault_secret_id` to the certificate's `secret_id`."
  }
}

resource "azurerm_cdn_frontdoor_origin" {
  state = { enabled = "refreshed" }
  rename "health_probes_enabled" { to = "enabled" }
}

resource "azurerm_vpn_gateway_nat_rule" {
  message = "`external_address_space_mappings` is now `external_mapping` blocks"
  has     = ["external_address_space_mappings"]
  add "external_mapping" {
    for_each = self.external_address_space_mappings
    content {
      address_space = each.value
    }
  }
  remove "external_address_space_mappings" {}
}

resource "azurerm_vpn_gateway_nat_rule" {
  message = "`internal_address_space_mappings` is now `internal_mapping` blocks"
  has     = ["internal_address_space_mappings"]
  add "internal_mapping" {
    for_each = self.internal_address_space_mappings
    content {
      address_space = each.value
    }
  }
  remove "internal_address_space_mappings" {}
}

resource "azurerm_web_application_firewall_policy" {
  message = "`disabled_rules` is now `rule` blocks"
  nested "managed_rules.managed_rule_set.rule_group_override" {
    has = ["disabled_rules"]
    add "rule" {
      for_each = self.disabled_rules
      content {
        id      = each.value
        enabled = false
      }
    }
    remove "disabled_rules" {}
  }
}

# Compute

resource "azurerm_image" {
  message = "each disk now needs its `storage_type`"
  nested "os_disk" {
    lacks = ["storage_type"]
    add "storage_type" { value = "Standard_LRS" }
    report "storage_type" {
      may_replace = true
      message     = "`storage_type` is now required, and Azure's default is `Standard_LRS`"
      help        = "If the plan replaces the image, set the type that it has."
    }
  }
  nested "data_disk" {
    lacks = ["storage_type"]
    add "storage_type" { value = "Standard_LRS" }
    report "storage_type" {
      may_replace = true
      message     = "`storage_type` is now required, and Azure's default is `Standard_LRS`"
      help        = "If the plan replaces the image, set the type that it has."
    }
  }
}

resource "azurerm_linux_virtual_machine_scale_set|azurerm_windows_virtual_machine_scale_set" {
  state = {
    gallery_application      = "refreshed"
    termination_notification = "refreshed"
    "scale_in.rule"          = "refreshed"
  }
  rename "gallery_applications.package_reference_id" { to = "version_id" }
  rename "gallery_applications.configuration_reference_blob_uri" { to = "configuration_blob_uri" }
  rename "gallery_applications" { to = "gallery_application" }
  rename "terminate_notification" { to = "termination_notification" }
  move "scale_in_policy" { to = "scale_in.rule" }
}

resource "azurerm_linux_virtual_machine_scale_set|azurerm_windows_virtual_machine_scale_set" {
  provider_below = "4.0"
  has            = ["provision_vm_agent"]
  message        = "`extension_operations_enabled` is now true unless it is set, which needs the agent"
  add "extension_operations_enabled" { value = self.provision_vm_agent }
}

resource "azurerm_linux_virtual_machine_scale_set|azurerm_windows_virtual_machine_scale_set" {
  provider_below = "4.0"
  lacks          = ["scale_in", "scale_in_policy"]
  message        = "`scale_in` no longer keeps the value that Azure has"
  note           = "Write the `scale_in` that it has, in place of `ignore_changes`."
  ignore_changes "scale_in" {}
}

resource "azurerm_managed_disk|azurerm_snapshot" {
  has = ["encryption_settings.enabled"]
  remove "encryption_settings" { unless = self.enabled }
  remove "encryption_settings.enabled" {}
}

# Containers

resource "azurerm_container_app" {
  report "ingress.custom_domain" {
    may_replace = true
    message     = "`custom_domain` can no longer be set"
    help        = "Declare an `azurerm_container_app_custom_domain`, and import the domain into it."
  }
}

resource "azurerm_container_app_job" {
  state = { registry = "refreshed", secret = "refreshed" }
  rename "registries" { to = "registry" }
  rename "secrets" { to = "secret" }
}

resource "azurerm_container_group" {
  provider_below = "4.0"
  warn "network_profile_id" {
    message = "Azure no longer uses `network_profile_id`"
    help    = "Set `subnet_ids` to the subnet of the profile."
  }
}

resource "azurerm_container_registry" {
  state = { trust_policy_enabled = "refreshed" }
  to_block "encryption" { keys = ["enabled", "identity_client_id", "key_vault_key_id"] }
  to_block "retention_policy" { keys = ["days", "enabled"] }
  to_block "trust_policy" { keys = ["enabled"] }
  move "trust_policy.enabled" { to = "trust_policy_enabled" }
  remove "trust_policy" {}
}

resource "azurerm_container_registry" {
  has = ["encryption.enabled"]
  remove "encryption" { unless = self.enabled }
  remove "encryption.enabled" {}
}

resource "azurerm_container_registry" {
  state = { retention_policy_in_days = "refreshed" }
  remove "retention_policy" { unless = try(self.enabled, false) }
  nested "retention_policy" {
    add "days" { value = 7 }
    remove "enabled" {}
  }
  move "retention_policy.days" { to = "retention_policy_in_days" }
}

resource "azurerm_container_registry" {
  report "network_rule_set.virtual_network" {
    message = "`virtual_network` is gone"
    help    = "Give the subnet a private endpoint for the registry, then delete this."
  }
}

resource "azurerm_kubernetes_cluster" {
  state = {
    automatic_upgrade_channel                                       = "refreshed"
    node_os_upgrade_channel                                         = "refreshed"
    "default_node_pool.auto_scaling_enabled"                        = "refreshed"
    "default_node_pool.host_encryption_enabled"                     = "refreshed"
    "default_node_pool.node_public_ip_enabled"                      = "refreshed"
    "api_server_access_profile.virtual_network_integration_enabled" = "refreshed"
    "network_profile.network_data_plane"                            = "refreshed"
    "web_app_routing.dns_zone_ids"                                  = "refreshed"
  }
  rename "automatic_channel_upgrade" { to = "automatic_upgrade_channel" }
  rename "node_os_channel_upgrade" { to = "node_os_upgrade_channel" }
  rename "default_node_pool.enable_auto_scaling" { to = "auto_scaling_enabled" }
  rename "default_node_pool.enable_host_encryption" { to = "host_encryption_enabled" }
  rename "default_node_pool.enable_node_public_ip" { to = "node_public_ip_enabled" }
  rename "api_server_access_profile.vnet_integration_enabled" { to = "virtual_network_integration_enabled" }
  rename "network_profile.ebpf_data_plane" { to = "network_data_plane" }
  rename "web_app_routing.dns_zone_id" {
    to   = "dns_zone_ids"
    wrap = compact([old])
  }
  remove "azure_active_directory_role_based_access_control.managed" {}
  remove "default_node_pool.node_taints" {}
  remove "enable_pod_security_policy" {}
  remove "storage_profile.disk_driver_version" {}
  remove "network_profile.docker_bridge_cidr" {}
  remove "public_network_access_enabled" {}
}

resource "azurerm_kubernetes_cluster" {
  state = { "api_server_access_profile.authorized_ip_ranges" = "refreshed" }
  move "api_server_authorized_ip_ranges" { to = "api_server_access_profile.authorized_ip_ranges" }
}

resource "azurerm_kubernetes_cluster" {
  needs_data = { azurerm_client_config = "current" }
  message    = "the block now needs `tenant_id` or `admin_group_object_ids`"
  nested "azure_active_directory_role_based_access_control" {
    lacks = ["tenant_id", "admin_group_object_ids"]
    add "tenant_id" { value = data.azurerm_client_config.current.tenant_id }
  }
}

resource "azurerm_kubernetes_cluster" {
  report "azure_active_directory_role_based_access_control.client_app_id" {
    message = "AKS no longer takes applications of your own for Entra ID"
    help    = "Move the cluster to the managed integration, then delete `client_app_id`, `server_app_id` and `server_app_secret`."
  }
  report "azure_active_directory_role_based_access_control.server_app_id" {
    message = "`server_app_id` is gone"
    help    = "Move the cluster to the managed integration, then delete this."
  }
  report "azure_active_directory_role_based_access_control.server_app_secret" {
    message = "`server_app_secret` is gone"
    help    = "Move the cluster to the managed integration, then delete this."
  }
  report "default_node_pool.type" {
    values  = ["AvailabilitySet"]
    message = "`type` no longer takes `AvailabilitySet`"
    help    = "Migrate the cluster to scale sets first."
  }
}

resource "azurerm_kubernetes_cluster" {
  nested "service_mesh_profile" {
    lacks = ["revisions"]
    report {
      message = "`revisions` is now required"
      help    = "List the Istio revision that the cluster runs, as `az aks show` gives it."
    }
  }
}

resource "azurerm_kubernetes_cluster_node_pool" {
  state = {
    auto_scaling_enabled    = "refreshed"
    host_encryption_enabled = "refreshed"
    node_public_ip_enabled  = "refreshed"
  }
  rename "enable_auto_scaling" { to = "auto_scaling_enabled" }
  rename "enable_host_encryption" { to = "host_encryption_enabled" }
  rename "enable_node_public_ip" { to = "node_public_ip_enabled" }
}

resource "azurerm_kubernetes_cluster" {
  where = { "default_node_pool.custom_ca_trust_enabled" = "false" }
  remove "default_node_pool.custom_ca_trust_enabled" {}
}

resource "azurerm_kubernetes_cluster_node_pool" {
  where = { custom_ca_trust_enabled = "false" }
  remove "custom_ca_trust_enabled" {}
}

resource "azurerm_kubernetes_cluster|azurerm_kubernetes_cluster_node_pool" {
  report "os_sku" {
    may_replace = true
    values      = ["CBLMariner", "Mariner"]
    message     = "this `os_sku` is now called `AzureLinux`"
    help        = "Change it, and check that the plan keeps the pool."
  }
  report "default_node_pool.os_sku" {
    may_replace = true
    values      = ["CBLMariner", "Mariner"]
    message     = "this `os_sku` is now called `AzureLinux`"
    help        = "Change it, and check that the plan keeps the pool."
  }
  report "workload_runtime" {
    values  = ["KataMshvVmIsolation"]
    message = "this `workload_runtime` was a preview, and is gone"
    help    = "Move the pool to one that azurerm 4 takes."
  }
  report "default_node_pool.workload_runtime" {
    values  = ["KataMshvVmIsolation"]
    message = "this `workload_runtime` was a preview, and is gone"
    help    = "Move the pool to one that azurerm 4 takes."
  }
}

resource "azurerm_kubernetes_cluster|azurerm_kubernetes_cluster_node_pool" {
  provider_below = "4.0"
  default "auto_scaler_profile.skip_nodes_with_local_storage" { value = true }
  default "default_node_pool.kubelet_config.cpu_cfs_quota_enabled" { value = false }
  default "kubelet_config.cpu_cfs_quota_enabled" { value = false }
}

resource "azurerm_kubernetes_cluster" {
  provider_since = "3.28"
  provider_below = "4.0"
  default "image_cleaner_interval_hours" { value = 48 }
}

resource "azurerm_kubernetes_cluster" {
  provider_below = "4.0"
  lacks          = ["node_os_upgrade_channel", "node_os_channel_upgrade"]
  message        = "`node_os_upgrade_channel` is now `NodeImage` unless it is set"
  note           = "Write the `node_os_upgrade_channel` that it has, in place of `ignore_changes`."
  ignore_changes "node_os_upgrade_channel" {}
}

data "azurerm_kubernetes_cluster|azurerm_kubernetes_cluster_node_pool" {
  references "enable_auto_scaling" { to = "auto_scaling_enabled" }
  references "enable_node_public_ip" { to = "node_public_ip_enabled" }
  references "agent_pool_profile.enable_auto_scaling" { to = "auto_scaling_enabled" }
  references "agent_pool_profile.enable_node_public_ip" { to = "node_public_ip_enabled" }
}

resource "azurerm_kubernetes_fleet_manager" {
  remove "hub_profile" {}
}

# Web apps

resource "azurerm_linux_web_app*|azurerm_windows_web_app*" {
  nested "site_config" {
    lacks = ["auto_heal_setting"]
    remove "auto_heal_enabled" {}
  }
}

resource "azurerm_linux_web_app*|azurerm_windows_web_app*" {
  where   = { "site_config.auto_heal_enabled" = "true" }
  message = "an `auto_heal_setting` block now turns the feature on by itself"
  remove "site_config.auto_heal_enabled" {}
}

resource "azurerm_linux_web_app*|azurerm_windows_web_app*" {
  state = { "site_config.auto_heal_setting.trigger.status_code.win32_status_code" = "refreshed" }
  nested "site_config.auto_heal_setting.trigger" {
    rename "status_code.win32_status" { to = "win32_status_code" }
    report "slow_request.path" {
      message = "`path` is gone"
      help    = "Make this block a `slow_request_with_path`."
    }
  }
}

resource "azurerm_linux_web_app*|azurerm_windows_web_app*" {
  nested "site_config.application_stack" {
    report "docker_image" {
      message = "the image is now given by `docker_registry_url` and `docker_image_name`, which holds the tag"
      help    = "Set those, and move any `DOCKER_REGISTRY_SERVER_*` from `app_settings` to `docker_registry_username` and `docker_registry_password`."
    }
    report "docker_container_name" {
      message = "the image is now given by `docker_registry_url` and `docker_image_name`, which holds the tag"
      help    = "Set those, and move any `DOCKER_REGISTRY_SERVER_*` from `app_settings` to `docker_registry_username` and `docker_registry_password`."
    }
  }
}

resource "azurerm_linux_web_app*|azurerm_windows_web_app*" {
  provider_below = "4.0"
  has            = ["site_config.application_stack.docker_image_name"]
  lacks          = ["site_config.application_stack.docker_registry_url", "site_config.application_stack.docker_registry_username", "site_config.application_stack.docker_registry_password"]
  message        = "the `docker_registry_*` arguments no longer keep the values that the app has"
  note           = "Write the values that it has, in place of `ignore_changes`."
  ignore_changes "site_config.application_stack.docker_registry_url" {}
  ignore_changes "site_config.application_stack.docker_registry_username" {}
  ignore_changes "site_config.application_stack.docker_registry_password" {}
}

resource "azurerm_windows_web_app*" {
  state = { "site_config.application_stack.python" = "refreshed" }
  rename "site_config.application_stack.python_version" {
    to   = "python"
    wrap = old != ""
  }
  report "site_config.application_stack.node_version" {
    values  = ["~12"]
    message = "`node_version` no longer takes `~12`"
    help    = "Move the app to a newer version."
  }
}

resource "azurerm_linux_function_app*|azurerm_linux_web_app*|azurerm_windows_function_app*|azurerm_windows_web_app*" {
  provider_below = "4.0"
  message        = "`health_check_path` now needs `health_check_eviction_time_in_min`"
  note           = "Without `health_check_eviction_time_in_min`, Azure waited 10 minutes."
  nested "site_config" {
    where = { health_check_path = "*" }
    add "health_check_eviction_time_in_min" { value = 10 }
  }
}

# The rule above leaves a path that is not a literal, and so may be null.
resource "azurerm_linux_function_app*|azurerm_linux_web_app*|azurerm_windows_function_app*|azurerm_windows_web_app*" {
  provider_below = "4.0"
  message        = "`health_check_path` now needs `health_check_eviction_time_in_min`"
  note           = "Without `health_check_eviction_time_in_min`, Azure waited 10 minutes."
  nested "site_config" {
    has = ["health_check_path"]
    add "health_check_eviction_time_in_min" { value = self.health_check_path == null ? null : 10 }
  }
}

resource "azurerm_linux_function_app|azurerm_linux_function_app_slot|azurerm_windows_function_app|azurerm_windows_function_app_slot" {
  provider_below = "4.0"
  has            = ["site_config.application_stack.docker"]
  lacks          = ["vnet_image_pull_enabled"]
  message        = "the new `vnet_image_pull_enabled` is off unless it is set"
  note           = "Write the `vnet_image_pull_enabled` that it has, in place of `ignore_changes`."
  ignore_changes "vnet_image_pull_enabled" {}
}

resource "azurerm_linux_function_app*|azurerm_linux_web_app*|azurerm_windows_function_app*|azurerm_windows_web_app*|azurerm_logic_app_standard" {
  provider_below = "4.0"
  has            = ["site_config.ip_restriction"]
  lacks          = ["site_config.ip_restriction_default_action"]
  message        = "`ip_restriction_default_action` is `Allow` unless it is set"
  note           = "Write the `ip_restriction_default_action` that it has, in place of `ignore_changes`."
  ignore_changes "site_config.ip_restriction_default_action" {}
}

resource "azurerm_linux_function_app*|azurerm_linux_web_app*|azurerm_windows_function_app*|azurerm_windows_web_app*|azurerm_logic_app_standard" {
  provider_below = "4.0"
  has            = ["site_config.scm_ip_restriction"]
  lacks          = ["site_config.scm_ip_restriction_default_action"]
  message        = "`scm_ip_restriction_default_action` is `Allow` unless it is set"
  note           = "Write the `scm_ip_restriction_default_action` that it has, in place of `ignore_changes`."
  ignore_changes "site_config.scm_ip_restriction_default_action" {}
}

resource "azurerm_logic_app_standard" {
  to_block "site_config.ip_restriction" {}
  to_block "site_config.scm_ip_restriction" {}
}

resource "azurerm_logic_app_standard" {
  provider_below = "4.0"
  default "version" { value = "~3" }
}

data "azurerm_logic_app_standard" {
  remove "site_config" {}
}

resource "azurerm_linux_function_app*|azurerm_linux_web_app*|azurerm_windows_function_app*|azurerm_windows_web_app*" {
  report "service_plan_id" {
    values  = ["*/serverfarms/*"]
    message = "the ID of a service plan is now case-sensitive"
    help    = "Write `/serverFarms/` in it."
  }
}

# Storage and databases

resource "azurerm_storage_account" {
  state = { https_traffic_only_enabled = "refreshed" }
  rename "enable_https_traffic_only" { to = "https_traffic_only_enabled" }
  report "blob_properties.default_service_version" {
    values  = ["2020-08-04"]
    message = "`default_service_version` no longer takes this version"
    help    = "Set a later one, such as `2020-10-02`."
  }
}

data "azurerm_storage_account" {
  references "enable_https_traffic_only" { to = "https_traffic_only_enabled" }
}

resource "azurerm_storage_account" {
  provider_below = "4.0"
  default "cross_tenant_replication_enabled" { value = true }
}

data "azurerm_storage_account_sas" {
  provider_below = "4.0"
  default "signed_version" { value = "2017-07-29" }
}

resource "azurerm_storage_account_customer_managed_key" {
  report "key_vault_id" {
    values  = ["*/managedHSMs/*"]
    message = "`key_vault_id` no longer takes a managed HSM"
    help    = "Set `managed_hsm_key_id`."
  }
}

resource "azurerm_storage_share_directory" {
  state = { storage_share_id = "refreshed" }
  rename "share_name" {
    to   = "storage_share_id"
    wrap = "https://${self.storage_account_name}.file.core.windows.net/${old}"
  }
  remove "storage_account_name" {}
  note = "The address is that of the public Azure cloud."
}

resource "azurerm_storage_table_entity" {
  note  = "The address is that of the public Azure cloud."
  state = { storage_table_id = "refreshed" }
  rename "table_name" {
    to   = "storage_table_id"
    wrap = "https://${self.storage_account_name}.table.core.windows.net/Tables('${old}')"
  }
  remove "storage_account_name" {}
}

data "azurerm_storage_table_entity|azurerm_storage_table_entities" {
  note = "The address is that of the public Azure cloud."
  rename "table_name" {
    to   = "storage_table_id"
    wrap = "https://${self.storage_account_name}.table.core.windows.net/Tables('${old}')"
  }
  remove "storage_account_name" {}
}

resource "azurerm_cosmosdb_account" {
  state = {
    automatic_failover_enabled       = "refreshed"
    free_tier_enabled                = "refreshed"
    multiple_write_locations_enabled = "refreshed"
  }
  rename "enable_automatic_failover" { to = "automatic_failover_enabled" }
  rename "enable_free_tier" { to = "free_tier_enabled" }
  rename "enable_multiple_write_locations" { to = "multiple_write_locations_enabled" }
}

resource "azurerm_cosmosdb_account" {
  references "connection_strings" { report = "Read one such as `primary_sql_connection_string` or `primary_mongodb_connection_string`." }
}

data "azurerm_cosmosdb_account" {
  references "enable_automatic_failover" { to = "automatic_failover_enabled" }
  references "enable_free_tier" { to = "free_tier_enabled" }
  references "enable_multiple_write_locations" { to = "multiple_write_locations_enabled" }
}

resource "azurerm_cosmosdb_account" {
  provider_below = "4.0"
  message        = "`ip_range_filter` was one string with commas, and is now a set"
  change "ip_range_filter" { wrap = setsubtract(split(",", old), [""]) }
  references "ip_range_filter" { wrap = join(",", old) }
}

resource "azurerm_cosmosdb_account" {
  provider_below = "4.0"
  lacks          = ["minimal_tls_version"]
  message        = "`minimal_tls_version` is now `Tls12` unless it is set"
  note           = "Write the `minimal_tls_version` that it has, in place of `ignore_changes`."
  ignore_changes "minimal_tls_version" {}
}

resource "azurerm_cosmosdb_sql_container" {
  state = { partition_key_paths = "refreshed" }
  rename "partition_key_path" {
    to   = "partition_key_paths"
    wrap = [old]
  }
  references "partition_key_path" { to = "partition_key_paths[0]" }
}

resource "azurerm_mssql_database|azurerm_mssql_server_security_alert_policy" {
  report "state" {
    values  = ["New"]
    message = "`state` no longer takes `New`"
    help    = "Set `Enabled` or `Disabled`."
  }
  report "threat_detection_policy.state" {
    values  = ["New"]
    message = "`state` no longer takes `New`"
    help    = "Set `Enabled` or `Disabled`."
  }
}

resource "azurerm_netapp_volume" {
  provider_below = "4.0"
  default "snapshot_directory_visible" { value = false }
}

resource "azurerm_redis_cache" {
  provider_since = "3.94"
  provider_below = "4.0"
  default "redis_configuration.data_persistence_authentication_method" { value = "SAS" }
}

resource "azurerm_redis_cache" {
  state = { non_ssl_port_enabled = "refreshed", "redis_configuration.authentication_enabled" = "refreshed" }
  rename "enable_non_ssl_port" { to = "non_ssl_port_enabled" }
  rename "redis_configuration.enable_authentication" { to = "authentication_enabled" }
}

data "azurerm_redis_cache" {
  references "enable_non_ssl_port" { to = "non_ssl_port_enabled" }
  references "redis_configuration.enable_authentication" { to = "authentication_enabled" }
}

resource "azurerm_redis_cache" {
  provider_below = "4.0"
  lacks          = ["redis_version"]
  message        = "`redis_version` is now 6 unless it is set"
  note           = "Write the `redis_version` that it has, in place of `ignore_changes`."
  ignore_changes "redis_version" {}
}

resource "azurerm_redis_cache" {
  provider_since = "3.93"
  provider_below = "4.0"
  default "redis_configuration.data_persistence_authentication_method" { value = "SAS" }
}

resource "azurerm_postgresql_flexible_server_database" {
  report "collation" {
    may_replace = true
    values      = ["en_US.UTF8"]
    message     = "this spelling of `collation` is now refused"
    help        = "Write `en_US.utf8`. A change replaces the database, so put `collation` in `ignore_changes` too."
  }
}

# Azure gave a server in a subnet no public address, and the provider only read that.
resource "azurerm_postgresql_flexible_server" {
  provider_below = "4.0"
  has            = ["delegated_subnet_id"]
  default "public_network_access_enabled" { value = self.delegated_subnet_id == null }
}

resource "azurerm_redis_enterprise_database|azurerm_vpn_gateway_nat_rule" {
  remove "resource_group_name" {}
}

data "azurerm_redis_enterprise_database" {
  remove "resource_group_name" {}
}

# Messaging

resource "azurerm_eventhub_namespace|azurerm_servicebus_namespace" {
  remove "zone_redundant" {}
}

resource "azurerm_eventhub_namespace|azurerm_servicebus_namespace" {
  provider_below = "4.0"
  lacks          = ["minimum_tls_version"]
  message        = "`minimum_tls_version` is now 1.2 unless it is set"
  note           = "Write the `minimum_tls_version` that it has, in place of `ignore_changes`."
  ignore_changes "minimum_tls_version" {}
}

# A Premium namespace has one partition, and the new argument's default of 0 would replace it.
resource "azurerm_servicebus_namespace" {
  provider_below = "4.0"
  where          = { sku = "Premium" }
  default "premium_messaging_partitions" { value = 1 }
}

resource "azurerm_servicebus_queue|azurerm_servicebus_subscription|azurerm_servicebus_topic" {
  state = {
    batched_operations_enabled = "refreshed"
    express_enabled            = "refreshed"
    partitioning_enabled       = "refreshed"
  }
  rename "enable_batched_operations" { to = "batched_operations_enabled" }
  rename "enable_express" { to = "express_enabled" }
  rename "enable_partitioning" { to = "partitioning_enabled" }
}

# The only value that it takes is 1.2, so the old default cannot be written.
resource "azurerm_iothub" {
  provider_below = "4.68"
  lacks          = ["min_tls_version"]
  message        = "`min_tls_version` is now 1.2 unless it is set, which would replace the hub"
  note           = "The hub keeps its `min_tls_version`, and a new one gets 1.2."
  ignore_changes "min_tls_version" {}
}

resource "azurerm_iothub" {
  provider_below = "4.0"
  default "fallback_route.enabled" { value = false }
}

resource "azurerm_iothub" {
  provider_below = "4.0"
  lacks          = ["event_hub_partition_count"]
  message        = "`event_hub_partition_count` is now 4 unless it is set"
  note           = "Write the `event_hub_partition_count` that it has, in place of `ignore_changes`."
  ignore_changes "event_hub_partition_count" {}
}

resource "azurerm_iotcentral_application" {
  provider_below = "4.0"
  lacks          = ["template"]
  message        = "`template` now has a default, which would replace an application made from another"
  note           = "Write the `template` that it has, in place of `ignore_changes`."
  ignore_changes "template" {}
}

# Monitoring and security

# Azure has moved each workspace on from the old default, 9. The value written here only serves a new one.
resource "azurerm_dashboard_grafana" {
  lacks   = ["grafana_major_version"]
  message = "`grafana_major_version` is now required, and only Azure knows which one the workspace has"
  note    = "Write the version that `az grafana show` gives, in place of `ignore_changes`."
  add "grafana_major_version" { value = "12" }
  ignore_changes "grafana_major_version" {}
}

resource "azurerm_log_analytics_cluster" {
  provider_below = "4.0"
  default "size_gb" { value = 1000 }
}

resource "azurerm_log_analytics_workspace" {
  report "sku" {
    values  = ["Free"]
    message = "`sku` no longer takes `Free`"
    help    = "Move the workspace to `PerGB2018`, which is charged for."
  }
}

resource "azurerm_maps_account|azurerm_monitor_activity_log_alert" {
  message = "`location` is now required, and was always `global`"
  add "location" { value = "global" }
}

resource "azurerm_monitor_aad_diagnostic_setting|azurerm_monitor_diagnostic_setting" {
  message = "`log` is now `enabled_log`"
  has     = ["log"]
  state   = { enabled_log = "refreshed" }
  remove "log" { unless = try(self.enabled, true) }
  remove "log.enabled" {}
  rename "log" { to = "enabled_log" }
}

resource "azurerm_monitor_action_group" {
  message = "`event_hub_id` is now `event_hub_name` and `event_hub_namespace`"
  state   = { "event_hub_receiver.event_hub_name" = "refreshed" }
  nested "event_hub_receiver" {
    has = ["event_hub_id"]
    add "subscription_id" { value = split("/", self.event_hub_id)[2] }
    add "event_hub_namespace" { value = split("/", self.event_hub_id)[8] }
    rename "event_hub_id" {
      to   = "event_hub_name"
      wrap = basename(old)
    }
  }
}

data "azurerm_monitor_diagnostic_categories" {
  references "logs" { to = "log_category_types" }
}

resource "azurerm_security_center_contact" {
  provider_below = "4.0"
  default "name" { value = "default1" }
}

resource "azurerm_sentinel_alert_rule_scheduled" {
  state = { incident = "refreshed" }
  nested "incident_configuration" {
    rename "create_incident" { to = "create_incident_enabled" }
    rename "grouping.group_by_alert_details" { to = "by_alert_details" }
    rename "grouping.group_by_custom_details" { to = "by_custom_details" }
    rename "grouping.group_by_entities" { to = "by_entities" }
  }
  rename "incident_configuration" { to = "incident" }
}

resource "azurerm_sentinel_automation_rule" {
  report "condition" {
    message = "`condition` is gone"
    help    = "Write the conditions as JSON in `condition_json`. The state of azurerm 3 shows it."
  }
}

resource "azurerm_sentinel_data_connector_microsoft_threat_intelligence" {
  remove "bing_safety_phishing_url_lookback_date" {}
}

resource "azurerm_sentinel_log_analytics_workspace_onboarding" {
  needs_data = { azurerm_client_config = "current" }
  state      = { workspace_id = "refreshed" }
  rename "workspace_name" {
    to    = "workspace_id"
    id_of = "azurerm_log_analytics_workspace"
    wrap  = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.OperationalInsights/workspaces/${old}"
  }
  remove "resource_group_name" {}
}

# Other arguments and attributes

resource "azurerm_analysis_services_server" {
  state = { power_bi_service_enabled = "refreshed" }
  rename "enable_power_bi_service" { to = "power_bi_service_enabled" }
}

resource "azurerm_analysis_services_server" {
  has     = ["ipv4_firewall_rule"]
  message = "`ipv4_firewall_rule` now needs `power_bi_service_enabled`"
  add "power_bi_service_enabled" { value = false }
}

resource "azurerm_api_management" {
  to_block "policy" { keys = ["xml_content", "xml_link"] }
  join_blocks "policy" {}
}

resource "azurerm_api_management" {
  state = { "*" = "refreshed", xml_link = "updates" }
  add_resource "azurerm_api_management_policy" {
    take      = { "policy.xml_content" = "xml_content", "policy.xml_link" = "xml_link" }
    import_id = this.id
    content {
      api_management_id = this.id
    }
  }
}

resource "azurerm_api_management_api" {
  lacks = ["api_type"]
  state = { api_type = "refreshed" }
  rename "soap_pass_through" {
    to     = "api_type"
    values = { true = "soap", false = null }
    wrap   = old ? "soap" : "http"
  }
}

resource "azurerm_api_management_api" {
  has = ["api_type"]
  remove "soap_pass_through" {}
}

resource "azurerm_api_management_api_tag" {
  provider_below = "4.0"
  report {
    may_replace = true
    message     = "the ID of this now holds the API's revision, so the plan makes the link again"
    help        = "Accept that, or run `terraform state rm` on it and import it."
  }
}

resource "azurerm_api_management_diagnostic" {
  provider_below = "4.0"
  message        = "the default of `operation_name_format` is no longer `\"Name\"`"
  where          = { identifier = "applicationinsights" }
  default "operation_name_format" { value = "Name" }
}

resource "azurerm_attestation_provider" {
  report "policy" {
    message = "`policy` is gone"
    help    = "Set `open_enclave_policy_base64`, `sev_snp_policy_base64`, `sgx_enclave_policy_base64` or `tpm_policy_base64`."
  }
}

resource "azurerm_automation_account" {
  remove "encryption.key_source" {}
}

resource "azurerm_automation_software_update_configuration" {
  state = { "linux.classifications_included" = "refreshed", "windows.classifications_included" = "refreshed" }
  rename "linux.classification_included" {
    to   = "classifications_included"
    wrap = [old]
  }
  rename "windows.classification_included" {
    to   = "classifications_included"
    wrap = [old]
  }
  remove "operating_system" {}
  references "error_meesage" { to = "error_message" }
}

resource "azurerm_automation_software_update_configuration" {
  provider_below = "4.0"
  has            = ["schedule"]
  lacks          = ["schedule.is_enabled"]
  message        = "`is_enabled` is now true unless it is set"
  note           = "Write the `is_enabled` that it has, in place of `ignore_changes`."
  ignore_changes "schedule.is_enabled" {}
}

resource "azurerm_backup_protected_vm" {
  report "protection_state" {
    values  = ["Invalid", "IRPending", "ProtectionError", "ProtectionPaused"]
    message = "`protection_state` no longer takes this value"
    help    = "Only Azure sets it. Delete the argument."
  }
}

resource "azurerm_batch_account" {
  report "identity.type" {
    values  = ["SystemAssigned, UserAssigned"]
    message = "a Batch account takes only one kind of identity"
    help    = "Set the one that it has."
  }
}

resource "azurerm_bot_channel_web_chat" {
  message = "`site_names` is now `site` blocks"
  has     = ["site_names"]
  add "site" {
    for_each = self.site_names
    content {
      name = each.value
    }
  }
  remove "site_names" {}
}

resource "azurerm_bot_channels_registration" {
  state = { public_network_access_enabled = "refreshed" }
  rename "isolated_network_enabled" {
    to     = "public_network_access_enabled"
    values = { true = false, false = true }
    wrap   = !old
  }
}

resource "azurerm_bot_connection" {
  remove "tags" {}
}

resource "azurerm_cognitive_deployment" {
  state = { sku = "refreshed" }
  rename "scale.type" { to = "name" }
  rename "scale" { to = "sku" }
}

resource "azurerm_consumption_budget_*" {
  report "filter.not" {
    message = "Azure no longer takes `not` in a filter"
    help    = "List what the budget covers instead."
  }
}

resource "azurerm_cosmosdb_cassandra_datacenter" {
  provider_below = "4.0"
  lacks          = ["sku_name"]
  message        = "`sku_name` is now `Standard_E16s_v5` unless it is set"
  note           = "Write the `sku_name` that it has, in place of `ignore_changes`."
  ignore_changes "sku_name" {}
}

resource "azurerm_data_protection_backup_policy_blob_storage" {
  state = { operational_default_retention_duration = "refreshed" }
  rename "retention_duration" { to = "operational_default_retention_duration" }
}

resource "azurerm_data_protection_backup_vault" {
  report "datastore_type" {
    may_replace = true
    values      = ["SnapshotStore"]
    message     = "`SnapshotStore` is now called `OperationalStore`"
    help        = "Change it, and check that the plan keeps the vault."
  }
}

resource "azurerm_databricks_workspace" {
  provider_below = "4.0"
  default "custom_parameters.no_public_ip" { value = false }
}

resource "azurerm_databricks_workspace" {
  provider_below = "4.0"
  has            = ["custom_parameters.virtual_network_id"]
  lacks          = ["network_security_group_rules_required"]
  message        = "`network_security_group_rules_required` no longer keeps the value that Azure chose"
  note           = "Write the `network_security_group_rules_required` that it has, in place of `ignore_changes`."
  ignore_changes "network_security_group_rules_required" {}
}

resource "azurerm_dev_test_lab" {
  remove "storage_type" {}
}

resource "azurerm_dns_zone" {
  remove "soa_record.host_name" {}
}

data "azurerm_eventgrid_domain|azurerm_eventgrid_topic|azurerm_network_ddos_protection_plan" {
  remove "tags" {}
}

resource "azurerm_elastic_cloud_elasticsearch" {
  provider_below = "4.0"
  lacks          = ["logs"]
  message        = "`logs` no longer keeps the values that Azure chose"
  note           = "Write the `logs` that it has, in place of `ignore_changes`."
  ignore_changes "logs" {}
}

resource "azurerm_hdinsight_kafka_cluster" {
  remove "roles.kafka_management_node.username" {}
}

resource "azurerm_key_vault_managed_hardware_security_module_role_assignment" {
  report "vault_base_url" {
    message = "`vault_base_url` is gone"
    help    = "Set `managed_hsm_id` to the ID of the module."
  }
}

resource "azurerm_kusto_cluster" {
  remove "engine" {}
}

resource "azurerm_kusto_cluster" {
  provider_below = "4.0"
  report "language_extensions" {
    message = "`language_extensions` was a list of names, and is now blocks"
    help    = "Write a block for each, with its `name` and `image`. `PYTHON` had the image `Python3_6_5`."
  }
}

resource "azurerm_machine_learning_compute_instance" {
  remove "location" {}
}

resource "azurerm_machine_learning_datastore_datalake_gen2" {
  provider_below = "4.0"
  has            = ["client_id"]
  lacks          = ["authority_url"]
  message        = "`authority_url` no longer keeps the value that Azure chose"
  note           = "Write the `authority_url` that it has, in place of `ignore_changes`."
  ignore_changes "authority_url" {}
}

resource "azurerm_machine_learning_workspace" {
  state = { public_network_access_enabled = "refreshed" }
  rename "public_access_behind_virtual_network_enabled" { to = "public_network_access_enabled" }
}

resource "azurerm_machine_learning_workspace" {
  provider_below = "4.0"
  lacks          = ["public_access_behind_virtual_network_enabled", "public_network_access_enabled"]
  message        = "`public_network_access_enabled` is now true unless it is set, which would open a workspace that is closed"
  note           = "Write the `public_network_access_enabled` that it has, in place of `ignore_changes`."
  ignore_changes "public_network_access_enabled" {}
}

resource "azurerm_managed_application" {
  state = { parameter_values = "refreshed" }
  rename "parameters" {
    to   = "parameter_values"
    wrap = jsonencode({ for name, value in old : name => { value = value } })
  }
}

resource "azurerm_management_group_policy_remediation" {
  remove "resource_discovery_mode" {}
}

resource "azurerm_*_policy_remediation" {
  state = { policy_definition_reference_id = "refreshed" }
  rename "policy_definition_id" { to = "policy_definition_reference_id" }
}

resource "azurerm_nginx_deployment" {
  report "configuration" {
    may_replace = true
    message     = "`configuration` is gone"
    help        = "Move it to an `azurerm_nginx_configuration`, and import that."
  }
}

resource "azurerm_nginx_deployment" {
  provider_below = "4.0"
  lacks          = ["capacity", "auto_scale_profile"]
  message        = "`capacity` is no longer 20 unless it is set"
  note           = "Write the `capacity` that it has, in place of `ignore_changes`."
  ignore_changes "capacity" {}
}

resource "azurerm_palo_alto_local_rulestack_rule" {
  provider_below = "4.0"
  lacks          = ["protocol_ports"]
  default "protocol" { value = "application-default" }
}

resource "azurerm_recovery_services_vault_resource_guard_association" {
  remove "name" {}
}

resource "azurerm_site_recovery_protection_container_mapping" {
  provider_below = "4.0"
  has            = ["automatic_update"]
  lacks          = ["automatic_update.authentication_type"]
  message        = "`authentication_type` is now `SystemAssignedIdentity` unless it is set"
  note           = "Write the `authentication_type` that it has, in place of `ignore_changes`."
  ignore_changes "automatic_update.authentication_type" {}
}

resource "azurerm_site_recovery_replicated_vm" {
  remove "network_interface.is_primary" {}
}

resource "azurerm_site_recovery_replication_recovery_plan" {
  report "recovery_group" {
    message = "`recovery_group` is gone"
    help    = "By its `type`, make it a `boot_recovery_group`, `failover_recovery_group` or `shutdown_recovery_group`."
  }
}

resource "azurerm_spring_cloud_gateway_route_config" {
  provider_below = "4.0"
  default "protocol" { value = "HTTP" }
}

resource "azurerm_synapse_spark_pool" {
  report "spark_version" {
    values  = ["2.4", "3.1"]
    message = "Azure has withdrawn this version of Spark"
    help    = "Move the pool to a newer one."
  }
}

resource "azurerm_synapse_sql_pool" {
  provider_below = "4.0"
  default "storage_account_type" { value = "GRS" }
}

resource "azurerm_synapse_sql_pool_vulnerability_assessment|azurerm_synapse_workspace_vulnerability_assessment" {
  provider_below = "4.0"
  default "recurring_scans.email_subscription_admins_enabled" { value = false }
}

resource "azurerm_synapse_workspace" {
  to_block "aad_admin" { keys = ["login", "object_id", "tenant_id"] }
  to_block "sql_aad_admin" { keys = ["login", "object_id", "tenant_id"] }
}

resource "azurerm_synapse_workspace" {
  state = { "*" = "refreshed" }
  add_resource "azurerm_synapse_workspace_aad_admin" {
    take      = { "aad_admin.login" = "login", "aad_admin.object_id" = "object_id", "aad_admin.tenant_id" = "tenant_id" }
    import_id = "${this.id}/administrators/activeDirectory"
    content {
      synapse_workspace_id = this.id
    }
  }
}

resource "azurerm_synapse_workspace" {
  state = { "*" = "refreshed" }
  add_resource "azurerm_synapse_workspace_sql_aad_admin" {
    take      = { "sql_aad_admin.login" = "login", "sql_aad_admin.object_id" = "object_id", "sql_aad_admin.tenant_id" = "tenant_id" }
    import_id = "${this.id}/sqlAdministrators/activeDirectory"
    content {
      synapse_workspace_id = this.id
    }
  }
}

resource "azurerm_traffic_manager_*_endpoint" {
  provider_below = "4.0"
  lacks          = ["weight"]
  message        = "`weight` is now 1 unless it is set"
  note           = "Write the `weight` that it has, in place of `ignore_changes`."
  ignore_changes "weight" {}
}

# Removed types. The provider cannot move state between types, so each object is imported anew.

resource "azurerm_sql_server" {
  lacks      = ["threat_detection_policy"]
  needs_data = { azurerm_client_config = "current" }
  note       = "The new type manages `minimum_tls_version` and `public_network_access_enabled`, and `azuread_administrator` too: check them in the plan."
  state      = { "*" = "refreshed", administrator_login_password = "updates" }
  rename_block {
    type      = "azurerm_mssql_server"
    import_id = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.Sql/servers/${self.name}"
  }
}

resource "azurerm_sql_server" {
  report "threat_detection_policy" {
    message = "`azurerm_sql_server` is gone in azurerm 4, and `azurerm_mssql_server` has no `threat_detection_policy`"
    help    = "Move the block to an `azurerm_mssql_server_security_alert_policy`, then run this again."
  }
}

# The provider spells 100 MB as 0.1 and 500 MB as 0.5, and takes no other fraction.
resource "azurerm_sql_database" {
  lacks      = ["source_database_deletion_date"]
  needs_data = { azurerm_client_config = "current" }
  note       = "`sku_name` gives the edition too. Without one, the database keeps what it has."
  state = {
    "*"                         = "refreshed"
    create_mode                 = "replaces"
    creation_source_database_id = "replaces"
    import                      = "updates"
    restore_point_in_time       = "updates"
  }
  rename_block {
    type      = "azurerm_mssql_database"
    import_id = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.Sql/servers/${self.server_name}/databases/${self.name}"
  }
  rename "elastic_pool_name" {
    to    = "elastic_pool_id"
    id_of = "azurerm_sql_elasticpool|azurerm_mssql_elasticpool"
    wrap  = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.Sql/servers/${self.server_name}/elasticPools/${old}"
  }
  rename "server_name" {
    to    = "server_id"
    id_of = "azurerm_sql_server|azurerm_mssql_server"
    wrap  = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.Sql/servers/${old}"
  }
  remove "resource_group_name" {}
  rename "requested_service_objective_name" { to = "sku_name" }
  rename "source_database_id" { to = "creation_source_database_id" }
  rename "max_size_bytes" {
    to   = "max_size_gb"
    wrap = ceil(old / pow(1024, 3) * 10) / 10
  }
  remove "edition" {}
  remove "import.operation_mode" {}
  remove "location" {}
  remove "requested_service_objective_id" {}
}

resource "azurerm_sql_database" {
  report "source_database_deletion_date" {
    message = "`azurerm_sql_database` is gone in azurerm 4, and `azurerm_mssql_database` restores by `restore_dropped_database_id`"
    help    = "Once the database is restored, delete this argument and run this again."
  }
}

resource "azurerm_sql_firewall_rule" {
  needs_data = { azurerm_client_config = "current" }
  state      = { "*" = "refreshed" }
  rename_block {
    type      = "azurerm_mssql_firewall_rule"
    import_id = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.Sql/servers/${self.server_name}/firewallRules/${self.name}"
  }
  rename "server_name" {
    to    = "server_id"
    id_of = "azurerm_sql_server|azurerm_mssql_server"
    wrap  = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.Sql/servers/${old}"
  }
  remove "resource_group_name" {}
}

resource "azurerm_sql_virtual_network_rule" {
  needs_data = { azurerm_client_config = "current" }
  state      = { "*" = "refreshed" }
  rename_block {
    type      = "azurerm_mssql_virtual_network_rule"
    import_id = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.Sql/servers/${self.server_name}/virtualNetworkRules/${self.name}"
  }
  rename "server_name" {
    to    = "server_id"
    id_of = "azurerm_sql_server|azurerm_mssql_server"
    wrap  = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.Sql/servers/${old}"
  }
  remove "resource_group_name" {}
}

resource "azurerm_sql_failover_group" {
  needs_data = { azurerm_client_config = "current" }
  state      = { "*" = "refreshed" }
  rename_block {
    type      = "azurerm_mssql_failover_group"
    import_id = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.Sql/servers/${self.server_name}/failoverGroups/${self.name}"
  }
  rename "server_name" {
    to    = "server_id"
    id_of = "azurerm_sql_server|azurerm_mssql_server"
    wrap  = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.Sql/servers/${old}"
  }
  remove "resource_group_name" {}
  rename "partner_servers" { to = "partner_server" }
  move "readonly_endpoint_failover_policy.mode" {
    to     = "readonly_endpoint_failover_policy_enabled"
    values = { Enabled = true, Disabled = false }
    wrap   = old == "Enabled"
  }
}

resource "azurerm_sql_managed_instance" {
  needs_data = { azurerm_client_config = "current" }
  state      = { "*" = "refreshed", administrator_login_password = "updates", dns_zone_partner_id = "updates" }
  rename_block {
    type      = "azurerm_mssql_managed_instance"
    import_id = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.Sql/managedInstances/${self.name}"
  }
}

resource "azurerm_sql_managed_database" {
  state = { "*" = "refreshed" }
  rename_block {
    type      = "azurerm_mssql_managed_database"
    import_id = "${self.sql_managed_instance_id}/databases/${self.name}"
  }
  rename "sql_managed_instance_id" { to = "managed_instance_id" }
  remove "location" {}
}

resource "azurerm_sql_managed_instance_active_directory_administrator" {
  needs_data = { azurerm_client_config = "current" }
  state      = { "*" = "refreshed" }
  rename_block {
    type      = "azurerm_mssql_managed_instance_active_directory_administrator"
    import_id = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.Sql/managedInstances/${self.managed_instance_name}/administrators/activeDirectory"
  }
  rename "managed_instance_name" {
    to    = "managed_instance_id"
    id_of = "azurerm_sql_managed_instance|azurerm_mssql_managed_instance"
    wrap  = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.Sql/managedInstances/${old}"
  }
  remove "resource_group_name" {}
  rename "login" { to = "login_username" }
}

resource "azurerm_sql_managed_instance_failover_group" {
  needs_data = { azurerm_client_config = "current" }
  state      = { "*" = "refreshed" }
  rename_block {
    type      = "azurerm_mssql_managed_instance_failover_group"
    import_id = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.Sql/locations/${self.location}/instanceFailoverGroups/${self.name}"
  }
  rename "managed_instance_name" {
    to    = "managed_instance_id"
    id_of = "azurerm_sql_managed_instance|azurerm_mssql_managed_instance"
    wrap  = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.Sql/managedInstances/${old}"
  }
  remove "resource_group_name" {}
}

data "azurerm_sql_server" {
  rename_block { type = "azurerm_mssql_server" }
  references "fqdn" { to = "fully_qualified_domain_name" }
}

data "azurerm_sql_database" {
  needs_data = { azurerm_client_config = "current" }
  rename_block { type = "azurerm_mssql_database" }
  rename "server_name" {
    to    = "server_id"
    id_of = "azurerm_sql_server|azurerm_mssql_server"
    wrap  = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.Sql/servers/${old}"
  }
  remove "resource_group_name" {}
}

data "azurerm_sql_managed_instance" {
  rename_block { type = "azurerm_mssql_managed_instance" }
}

data "azurerm_hybrid_compute_machine" {
  rename_block { type = "azurerm_arc_machine" }
  references "ad_fqdn" { to = "active_directory_fqdn" }
  references "agent_configuration" { to = "agent" }
  references "last_status_change" { to = "last_status_change_time" }
}

resource "azurerm_dashboard" {
  needs_data = { azurerm_client_config = "current" }
  state      = { "*" = "refreshed" }
  rename_block {
    type      = "azurerm_portal_dashboard"
    import_id = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.Portal/dashboards/${self.name}"
  }
}

resource "azurerm_data_factory_integration_runtime_managed" {
  has = ["data_factory_id"]
  state = {
    "*"                                   = "refreshed"
    "catalog_info.administrator_password" = "updates"
    "custom_setup_script.sas_token"       = "updates"
  }
  rename_block {
    type      = "azurerm_data_factory_integration_runtime_azure_ssis"
    import_id = "${self.data_factory_id}/integrationRuntimes/${self.name}"
  }
  nested "catalog_info" {
    add "pricing_tier" { value = "Basic" }
  }
}

resource "azurerm_graph_account" {
  needs_data = { azurerm_client_config = "current" }
  state      = { "*" = "refreshed" }
  rename_block {
    type      = "azurerm_graph_services_account"
    import_id = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.GraphServices/accounts/${self.name}"
  }
}

resource "azurerm_security_center_server_vulnerability_assessment" {
  has   = ["virtual_machine_id"]
  state = { "*" = "refreshed" }
  rename_block {
    type      = "azurerm_security_center_server_vulnerability_assessment_virtual_machine"
    import_id = "${self.virtual_machine_id}/providers/Microsoft.Security/serverVulnerabilityAssessments/Default"
  }
}

resource "azurerm_template_deployment" {
  needs_data = { azurerm_client_config = "current" }
  note       = "Destroying the new type also deletes what the template made, unless the provider's `delete_nested_items_during_deletion` is false."
  state      = { "*" = "refreshed", parameters_content = "updates" }
  rename_block {
    type      = "azurerm_resource_group_template_deployment"
    import_id = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.Resources/deployments/${self.name}"
  }
  rename "template_body" { to = "template_content" }
  rename "parameters_body" { to = "parameters_content" }
  rename "parameters" {
    to   = "parameters_content"
    wrap = jsonencode({ for name, value in old : name => { value = tostring(value) } })
  }
  references "outputs" {
    to   = "output_content"
    wrap = { for name, output in jsondecode(old) : name => tostring(output.value) }
  }
}

resource "azurerm_app_service_environment|azurerm_integration_service_environment" {
  report {
    may_replace = true
    message     = "this type is gone in azurerm 4"
    help        = "Azure has retired it. Its successors are `azurerm_app_service_environment_v3` and `azurerm_logic_app_standard`. Move the apps, then run `terraform state rm` on this."
  }
}

resource "azurerm_cdn_frontdoor_route_disable_link_to_default_domain" {
  report {
    may_replace = true
    message     = "this type is gone in azurerm 4"
    help        = "Set `link_to_default_domain = false` on the route. Then run `terraform state rm` on this, and delete the block."
  }
}

resource "azurerm_mariadb_*|azurerm_mysql_active_directory_administrator|azurerm_mysql_configuration|azurerm_mysql_database|azurerm_mysql_firewall_rule|azurerm_mysql_server|azurerm_mysql_server_key|azurerm_mysql_virtual_network_rule" {
  report {
    may_replace = true
    message     = "this type is gone in azurerm 4"
    help        = "Azure has replaced these servers with flexible ones. After the migration, run `terraform state rm` on this, and import into `azurerm_mysql_flexible_server`, `azurerm_mysql_flexible_database` and their like."
  }
}

resource "azurerm_monitor_action_rule_action_group" {
  report {
    may_replace = true
    message     = "this type is gone in azurerm 4"
    help        = "Run `terraform state rm` on it before the upgrade, and import it into `azurerm_monitor_alert_processing_rule_action_group`."
  }
}

resource "azurerm_monitor_action_rule_suppression" {
  report {
    may_replace = true
    message     = "this type is gone in azurerm 4"
    help        = "Run `terraform state rm` on it before the upgrade, and import it into `azurerm_monitor_alert_processing_rule_suppression`."
  }
}

resource "azurerm_monitor_log_profile" {
  report {
    may_replace = true
    message     = "this type is gone in azurerm 4"
    help        = "Send the activity log with an `azurerm_monitor_diagnostic_setting` on the subscription, and destroy this before the upgrade."
  }
}

resource "azurerm_servicebus_namespace_network_rule_set" {
  report {
    may_replace = true
    message     = "this type is gone in azurerm 4"
    help        = "Move its arguments to a `network_rule_set` block of the namespace. Then run `terraform state rm` on this, and delete the block."
  }
}

resource "azurerm_sql_active_directory_administrator" {
  report {
    may_replace = true
    message     = "this type is gone in azurerm 4"
    help        = "Move its arguments to an `azuread_administrator` block of the `azurerm_mssql_server`. Then run `terraform state rm` on this, and delete the block."
  }
}

resource "azurerm_sql_elasticpool" {
  report {
    may_replace = true
    message     = "this type is gone in azurerm 4"
    help        = "Run `terraform state rm` on it before the upgrade, and import it into `azurerm_mssql_elasticpool`, where `edition` and `dtu` go in `sku`."
  }
}

resource "azurerm_cosmosdb_notebook_workspace|azurerm_databox_edge_order|azurerm_disk_pool*|azurerm_iot_time_series_insights_*|azurerm_lab_service_*|azurerm_logz_*|azurerm_media_*|azurerm_mobile_network*|azurerm_spatial_anchors_account|azurerm_video_analyzer*" {
  report {
    may_replace = true
    message     = "this type is gone in azurerm 4"
    help        = "Azure is retiring the service, and there is no successor. Run `terraform state rm` on this before the upgrade, and delete the block."
  }
}

data "azurerm_mariadb_server|azurerm_mysql_server" {
  report {
    message = "this type is gone in azurerm 4"
    help    = "Once the server is migrated, read it with `azurerm_mysql_flexible_server`."
  }
}

# Lists that became sets, and sets that became lists

resource "azurerm_linux_web_app|azurerm_linux_web_app_slot|azurerm_windows_web_app|azurerm_windows_web_app_slot" {
  provider_below = "4.0"
  references "site_config.auto_heal_setting.trigger.status_code" { now = "set" }
}

resource "azurerm_log_analytics_saved_search" {
  provider_below = "4.0"
  references "function_parameters" { wrap = toset(old) }
}

resource "azurerm_logic_app_standard" {
  provider_below = "4.0"
  references "site_config.ip_restriction.headers.x_azure_fdid" { wrap = toset(old) }
  references "site_config.ip_restriction.headers.x_fd_health_probe" { wrap = toset(old) }
  references "site_config.ip_restriction.headers.x_forwarded_for" { wrap = toset(old) }
  references "site_config.ip_restriction.headers.x_forwarded_host" { wrap = toset(old) }
  references "site_config.scm_ip_restriction.headers.x_azure_fdid" { wrap = toset(old) }
  references "site_config.scm_ip_restriction.headers.x_fd_health_probe" { wrap = toset(old) }
  references "site_config.scm_ip_restriction.headers.x_forwarded_for" { wrap = toset(old) }
  references "site_config.scm_ip_restriction.headers.x_forwarded_host" { wrap = toset(old) }
}

resource "azurerm_subnet" {
  provider_below = "4.0"
  references "delegation.service_delegation.actions" { now = "set" }
}

resource "azurerm_virtual_machine|azurerm_virtual_machine_scale_set" {
  provider_below = "4.0"
  references "identity.identity_ids" { now = "set" }
}

resource "azurerm_virtual_network" {
  provider_below = "4.0"
  references "address_space" { now = "set" }
}

data "azurerm_application_gateway" {
  provider_below = "4.0"
  references "backend_address_pool.fqdns" { wrap = toset(old) }
  references "backend_address_pool.ip_addresses" { wrap = toset(old) }
}

data "azurerm_container_app" {
  provider_below = "4.0"
  references "secret" { now = "set" }
}

data "azurerm_linux_web_app|azurerm_windows_web_app" {
  provider_below = "4.0"
  references "site_config.auto_heal_setting.trigger.status_code" { now = "set" }
}
