format = 1

provider_upgrade "azurerm" {
  at_least = "3.0"
}

provider "azurerm" {
  remove "features.network" {}
  remove "skip_credentials_validation" {}
  remove "use_msal" {}
  rename "metadata_url" { to = "metadata_host" }
}

provider "azurerm" {
  provider_below = "3.0"
  lacks          = ["features.resource_group.prevent_deletion_if_contains_resources"]
  warn {
    message = "`prevent_deletion_if_contains_resources` is now on by default"
    help    = "Destroying a resource group fails while it holds anything that Terraform does not manage. To turn that off, set it to `false` in `features.resource_group`."
  }
}

# IDs in place of names

resource "azurerm_data_factory_dataset_*|azurerm_data_factory_integration_runtime_*|azurerm_data_factory_linked_service_*|azurerm_data_factory_pipeline|azurerm_data_factory_trigger_schedule" {
  needs_data = { azurerm_client_config = "current" }
  state      = { data_factory_id = "refreshed" }
  rename "data_factory_name" {
    to    = "data_factory_id"
    id_of = "azurerm_data_factory"
    wrap  = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.DataFactory/factories/${old}"
  }
  remove "resource_group_name" {}
}

resource "azurerm_iothub_endpoint_*" {
  needs_data = { azurerm_client_config = "current" }
  state      = { iothub_id = "refreshed" }
  rename "iothub_name" {
    to    = "iothub_id"
    id_of = "azurerm_iothub"
    wrap  = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.Devices/iotHubs/${old}"
  }
}

resource "azurerm_lb_backend_address_pool|azurerm_lb_outbound_rule|azurerm_lb_probe|azurerm_lb_rule" {
  remove "resource_group_name" {}
}

data "azurerm_lb_rule" {
  remove "resource_group_name" {}
}

resource "azurerm_log_analytics_linked_service" {
  needs_data = { azurerm_client_config = "current" }
  state      = { workspace_id = "refreshed", read_access_id = "refreshed" }
  rename "workspace_name" {
    to    = "workspace_id"
    id_of = "azurerm_log_analytics_workspace"
    wrap  = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.OperationalInsights/workspaces/${old}"
  }
  rename "resource_id" { to = "read_access_id" }
  remove "linked_service_name" {}
  remove "tags" {}
}

resource "azurerm_policy_definition|azurerm_policy_set_definition" {
  state = { management_group_id = "refreshed" }
  rename "management_group_name" { to = "management_group_id" }
}

resource "azurerm_policy_definition|azurerm_policy_set_definition" {
  provider_below = "3.0"
  message        = "`management_group_id` took the group's name, and now takes its ID"
  change "management_group_id" { wrap = "/providers/Microsoft.Management/managementGroups/${basename(old)}" }
}

resource "azurerm_consumption_budget_subscription" {
  provider_below = "3.0"
  message        = "`subscription_id` now takes only the whole ID"
  change "subscription_id" { wrap = "/subscriptions/${basename(old)}" }
}

resource "azurerm_servicebus_namespace_authorization_rule|azurerm_servicebus_namespace_network_rule_set|azurerm_servicebus_queue|azurerm_servicebus_topic" {
  needs_data = { azurerm_client_config = "current" }
  state      = { namespace_id = "refreshed" }
  rename "namespace_name" {
    to    = "namespace_id"
    id_of = "azurerm_servicebus_namespace"
    wrap  = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.ServiceBus/namespaces/${old}"
  }
  remove "resource_group_name" {}
}

resource "azurerm_servicebus_queue_authorization_rule" {
  needs_data = { azurerm_client_config = "current" }
  state      = { queue_id = "refreshed" }
  rename "queue_name" {
    to    = "queue_id"
    id_of = "azurerm_servicebus_queue"
    wrap  = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.ServiceBus/namespaces/${self.namespace_name}/queues/${old}"
  }
  remove "namespace_name" {}
  remove "resource_group_name" {}
}

resource "azurerm_servicebus_subscription|azurerm_servicebus_topic_authorization_rule" {
  needs_data = { azurerm_client_config = "current" }
  state      = { topic_id = "refreshed" }
  rename "topic_name" {
    to    = "topic_id"
    id_of = "azurerm_servicebus_topic"
    wrap  = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.ServiceBus/namespaces/${self.namespace_name}/topics/${old}"
  }
  remove "namespace_name" {}
  remove "resource_group_name" {}
}

resource "azurerm_servicebus_subscription_rule" {
  needs_data = { azurerm_client_config = "current" }
  state      = { subscription_id = "refreshed" }
  rename "subscription_name" {
    to    = "subscription_id"
    id_of = "azurerm_servicebus_subscription"
    wrap  = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.ServiceBus/namespaces/${self.namespace_name}/topics/${self.topic_name}/subscriptions/${old}"
  }
  remove "topic_name" {}
  remove "namespace_name" {}
  remove "resource_group_name" {}
}

resource "azurerm_storage_account_network_rules" {
  needs_data = { azurerm_client_config = "current" }
  state      = { storage_account_id = "refreshed" }
  rename "storage_account_name" {
    to    = "storage_account_id"
    id_of = "azurerm_storage_account"
    wrap  = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.Storage/storageAccounts/${old}"
  }
  remove "resource_group_name" {}
}

# Zones

# Provider 2 asked for zones 1 and 2, which Azure took to mean all three.
resource "azurerm_lb|azurerm_public_ip|azurerm_public_ip_prefix" {
  state = { zones = "refreshed", "frontend_ip_configuration.zones" = "refreshed" }
  rename "availability_zone" {
    to     = "zones"
    values = { No-Zone = null, Zone-Redundant = ["1", "2", "3"], "1" = ["1"], "2" = ["2"], "3" = ["3"] }
    wrap   = lookup({ No-Zone = [], Zone-Redundant = ["1", "2", "3"] }, old, [old])
  }
  rename "frontend_ip_configuration.availability_zone" {
    to     = "zones"
    values = { No-Zone = null, Zone-Redundant = ["1", "2", "3"], "1" = ["1"], "2" = ["2"], "3" = ["3"] }
    wrap   = lookup({ No-Zone = [], Zone-Redundant = ["1", "2", "3"] }, old, [old])
  }
}

resource "azurerm_public_ip" {
  provider_below = "3.0"
  has            = ["sku"]
  lacks          = ["availability_zone", "zones"]
  where_not      = { sku = "Basic|basic" }
  message        = "a Standard address was zone-redundant by default, and without its `zones` it would be replaced"
  note           = "Write the `zones` that it has, in place of `ignore_changes`."
  ignore_changes "zones" {}
}

resource "azurerm_public_ip_prefix" {
  provider_below = "3.0"
  lacks          = ["availability_zone", "zones"]
  message        = "a prefix was zone-redundant by default, and without its `zones` it would be replaced"
  note           = "Write the `zones` that it has, in place of `ignore_changes`."
  ignore_changes "zones" {}
}

resource "azurerm_lb" {
  provider_below = "3.0"
  has            = ["sku", "frontend_ip_configuration.subnet_id"]
  lacks          = ["frontend_ip_configuration.availability_zone", "frontend_ip_configuration.zones"]
  where_not      = { sku = "Basic|basic" }
  report "frontend_ip_configuration" {
    may_replace = true
    message     = "a private Standard front end was zone-redundant by default, and now needs its `zones`"
    help        = "Set them as the state shows them, usually `[\"1\", \"2\", \"3\"]`, or the load balancer is replaced."
  }
}

resource "azurerm_dedicated_host_group|azurerm_managed_disk" {
  state = { zone = "refreshed" }
  rename "zones" {
    to   = "zone"
    wrap = one(old)
  }
  references "zones" {
    to   = "zone"
    wrap = compact([old])
  }
}

resource "azurerm_kubernetes_cluster|azurerm_kubernetes_cluster_node_pool" {
  state = { zones = "refreshed", "default_node_pool.zones" = "refreshed" }
  rename "availability_zones" { to = "zones" }
  rename "default_node_pool.availability_zones" { to = "zones" }
}

data "azurerm_kubernetes_cluster|azurerm_kubernetes_cluster_node_pool" {
  references "availability_zones" { to = "zones" }
  references "agent_pool_profile.availability_zones" { to = "zones" }
}

# Identities

resource "azurerm_app_service|azurerm_app_service_slot|azurerm_firewall_policy|azurerm_function_app|azurerm_function_app_slot" {
  report "identity.type" {
    values  = ["None"]
    message = "`type` no longer takes `None`"
    help    = "Leave the `identity` block out instead."
  }
  change "identity.type" { spellings = ["SystemAssigned", "UserAssigned", "SystemAssigned, UserAssigned"] }
}

resource "azurerm_data_factory|azurerm_machine_learning_*|azurerm_storage_account" {
  change "identity.type" { replace = { "SystemAssigned,UserAssigned" = "SystemAssigned, UserAssigned" } }
}

resource "azurerm_firewall_policy|azurerm_mssql_server" {
  state = { "identity.identity_ids" = "refreshed" }
  rename "identity.user_assigned_identity_ids" { to = "identity_ids" }
}

data "azurerm_mssql_server" {
  references "identity.user_assigned_identity_ids" { to = "identity_ids" }
}

resource "azurerm_purview_account|azurerm_synapse_workspace" {
  provider_below = "3.0"
  lacks          = ["identity"]
  message        = "the provider no longer adds an `identity` by itself"
  add "identity" {
    content {
      type = "SystemAssigned"
    }
  }
}

# Kubernetes clusters

resource "azurerm_kubernetes_cluster" {
  state = { private_cluster_enabled = "refreshed", "identity.identity_ids" = "refreshed" }
  rename "private_link_enabled" { to = "private_cluster_enabled" }
  rename "identity.user_assigned_identity_id" {
    to   = "identity_ids"
    wrap = [old]
  }
  change "sku_tier" { replace = { Paid = "Standard" } }
}

resource "azurerm_kubernetes_cluster" {
  state = {
    role_based_access_control_enabled                = "refreshed"
    azure_active_directory_role_based_access_control = "refreshed"
  }
  move "role_based_access_control.enabled" { to = "role_based_access_control_enabled" }
  move "role_based_access_control.azure_active_directory" { to = "azure_active_directory_role_based_access_control" }
}

# An add-on was a block with a flag. Some are now flags, and the others blocks that are there or not.
resource "azurerm_kubernetes_cluster" {
  state = {
    azure_policy_enabled             = "refreshed"
    http_application_routing_enabled = "refreshed"
    open_service_mesh_enabled        = "refreshed"
    aci_connector_linux              = "refreshed"
    key_vault_secrets_provider       = "refreshed"
    ingress_application_gateway      = "refreshed"
    oms_agent                        = "refreshed"
  }
  nested "addon_profile" {
    remove "kube_dashboard" {}
    remove "aci_connector_linux" { unless = self.enabled }
    remove "aci_connector_linux.enabled" {}
    remove "azure_keyvault_secrets_provider" { unless = self.enabled }
    remove "azure_keyvault_secrets_provider.enabled" {}
    remove "ingress_application_gateway" { unless = self.enabled }
    remove "ingress_application_gateway.enabled" {}
    remove "oms_agent" { unless = self.enabled }
    remove "oms_agent.enabled" {}
  }
  move "addon_profile.azure_policy.enabled" { to = "azure_policy_enabled" }
  move "addon_profile.http_application_routing.enabled" { to = "http_application_routing_enabled" }
  move "addon_profile.open_service_mesh.enabled" { to = "open_service_mesh_enabled" }
  move "addon_profile.aci_connector_linux" { to = "aci_connector_linux" }
  move "addon_profile.azure_keyvault_secrets_provider" { to = "key_vault_secrets_provider" }
  move "addon_profile.ingress_application_gateway" { to = "ingress_application_gateway" }
  move "addon_profile.oms_agent" { to = "oms_agent" }
}

resource "azurerm_kubernetes_cluster" {
  lacks = [
    "addon_profile.aci_connector_linux", "addon_profile.azure_keyvault_secrets_provider", "addon_profile.azure_policy",
    "addon_profile.http_application_routing", "addon_profile.ingress_application_gateway", "addon_profile.oms_agent",
    "addon_profile.open_service_mesh",
  ]
  remove "addon_profile" {}
}

# Early releases of provider 2 left it off, and later ones turned it on.
resource "azurerm_kubernetes_cluster" {
  provider_below = "3.0"
  lacks          = ["role_based_access_control", "role_based_access_control_enabled"]
  message        = "`role_based_access_control_enabled` is now true unless it is set, which would replace a cluster that has it off"
  note           = "Write the value that the cluster has, in place of `ignore_changes`."
  ignore_changes "role_based_access_control_enabled" {}
}

data "azurerm_kubernetes_cluster" {
  references "private_link_enabled" { to = "private_cluster_enabled" }
  references "addon_profile" { report = "Each add-on is now an attribute of the cluster itself, such as `oms_agent` or `azure_policy_enabled`." }
  references "role_based_access_control" { report = "Read `role_based_access_control_enabled` or `azure_active_directory_role_based_access_control`." }
}

# Databases

resource "azurerm_mariadb_server|azurerm_mysql_server|azurerm_postgresql_server" {
  state = {
    ssl_enforcement_enabled      = "refreshed"
    storage_mb                   = "refreshed"
    backup_retention_days        = "refreshed"
    auto_grow_enabled            = "refreshed"
    geo_redundant_backup_enabled = "refreshed"
  }
  rename "ssl_enforcement" {
    to     = "ssl_enforcement_enabled"
    values = { Enabled = true, enabled = true, Disabled = false, disabled = false }
    wrap   = lower(old) == "enabled"
  }
  move "storage_profile.storage_mb" { to = "storage_mb" }
  move "storage_profile.backup_retention_days" { to = "backup_retention_days" }
  move "storage_profile.auto_grow" {
    to     = "auto_grow_enabled"
    values = { Enabled = true, enabled = true, Disabled = false, disabled = false }
    wrap   = lower(old) == "enabled"
  }
  move "storage_profile.geo_redundant_backup" {
    to     = "geo_redundant_backup_enabled"
    values = { Enabled = true, enabled = true, Disabled = false, disabled = false }
    wrap   = lower(old) == "enabled"
  }
}

resource "azurerm_mariadb_server|azurerm_mysql_server|azurerm_postgresql_server" {
  provider_below = "3.0"
  default "ssl_minimal_tls_version_enforced" { value = "TLSEnforcementDisabled" }
}

resource "azurerm_mariadb_server|azurerm_mysql_server|azurerm_postgresql_server" {
  provider_below = "3.0"
  lacks          = ["auto_grow_enabled", "storage_profile.auto_grow"]
  message        = "`auto_grow_enabled` is now true unless it is set"
  note           = "Write the `auto_grow_enabled` that it has, in place of `ignore_changes`."
  ignore_changes "auto_grow_enabled" {}
}

resource "azurerm_mysql_server" {
  report "version" {
    values  = ["5.6"]
    message = "`version` no longer takes 5.6"
    help    = "Upgrade the server first."
  }
}

resource "azurerm_mssql_database" {
  change "storage_account_type" { replace = { GRS = "Geo", LRS = "Local", ZRS = "Zone" } }
}

resource "azurerm_mssql_database|azurerm_sql_database" {
  remove "threat_detection_policy.use_server_default" {}
}

resource "azurerm_mssql_database|azurerm_sql_database" {
  state = { "*" = "refreshed", storage_account_access_key = "updates" }
  add_resource "azurerm_mssql_database_extended_auditing_policy" {
    take = {
      "extended_auditing_policy.storage_endpoint"                        = "storage_endpoint"
      "extended_auditing_policy.storage_account_access_key"              = "storage_account_access_key"
      "extended_auditing_policy.storage_account_access_key_is_secondary" = "storage_account_access_key_is_secondary"
      "extended_auditing_policy.retention_in_days"                       = "retention_in_days"
      "extended_auditing_policy.log_monitoring_enabled"                  = "log_monitoring_enabled"
    }
    import_id = "${this.id}/extendedAuditingSettings/default"
    content {
      database_id = this.id
    }
  }
}

resource "azurerm_mssql_server|azurerm_sql_server" {
  state = { "*" = "refreshed", storage_account_access_key = "updates" }
  add_resource "azurerm_mssql_server_extended_auditing_policy" {
    take = {
      "extended_auditing_policy.storage_endpoint"                        = "storage_endpoint"
      "extended_auditing_policy.storage_account_access_key"              = "storage_account_access_key"
      "extended_auditing_policy.storage_account_access_key_is_secondary" = "storage_account_access_key_is_secondary"
      "extended_auditing_policy.retention_in_days"                       = "retention_in_days"
      "extended_auditing_policy.log_monitoring_enabled"                  = "log_monitoring_enabled"
    }
    import_id = "${this.id}/extendedAuditingSettings/default"
    content {
      server_id = this.id
    }
  }
}

resource "azurerm_mssql_database" {
  provider_below = "3.0"
  lacks          = ["storage_account_type"]
  warn {
    message = "the default of `storage_account_type`, `GRS`, is now called `Geo`"
    help    = "The backups stay as they are. Check what reads the attribute."
  }
}

resource "azurerm_mssql_database" {
  provider_below = "3.0"
  has            = ["short_term_retention_policy"]
  lacks          = ["short_term_retention_policy.backup_interval_in_hours"]
  message        = "the new `backup_interval_in_hours` is 12 unless it is set"
  note           = "Write the `backup_interval_in_hours` that it has, in place of `ignore_changes`."
  ignore_changes "short_term_retention_policy.backup_interval_in_hours" {}
}

resource "azurerm_mssql_server" {
  provider_below = "3.0"
  default "minimum_tls_version" { value = "Disabled" }
}

resource "azurerm_cosmosdb_account" {
  remove "geo_location.prefix" {}
  report "capabilities.name" {
    values  = ["EnableAnalyticalStorage"]
    message = "`EnableAnalyticalStorage` is no longer a capability"
    help    = "Delete the block, and set `analytical_storage_enabled = true`."
  }
}

resource "azurerm_cosmosdb_account" {
  references "primary_master_key" { to = "primary_key" }
  references "primary_readonly_master_key" { to = "primary_readonly_key" }
  references "secondary_master_key" { to = "secondary_key" }
  references "secondary_readonly_master_key" { to = "secondary_readonly_key" }
}

data "azurerm_cosmosdb_account" {
  references "primary_master_key" { to = "primary_key" }
  references "primary_readonly_master_key" { to = "primary_readonly_key" }
  references "secondary_master_key" { to = "secondary_key" }
  references "secondary_readonly_master_key" { to = "secondary_readonly_key" }
}

# Other arguments and attributes

resource "azurerm_api_management" {
  state = { "security.triple_des_ciphers_enabled" = "refreshed" }
  rename "security.enable_triple_des_ciphers" { to = "triple_des_ciphers_enabled" }
}

resource "azurerm_api_management_api_operation" {
  message = "`sample` is now an `example` block"
  nested "request.representation" {
    has = ["sample"]
    add "example" {
      content {
        name  = "default"
        value = self.sample
      }
    }
    remove "sample" {}
  }
  nested "response.representation" {
    has = ["sample"]
    add "example" {
      content {
        name  = "default"
        value = self.sample
      }
    }
    remove "sample" {}
  }
}

resource "azurerm_api_management_custom_domain" {
  state = { gateway = "refreshed" }
  rename "proxy" { to = "gateway" }
}

resource "azurerm_api_management_diagnostic" {
  remove "enabled" {}
}

resource "azurerm_app_service|azurerm_app_service_slot" {
  report "site_config.remote_debugging_version" {
    values  = ["VS2012", "VS2013", "VS2015"]
    message = "this version of Visual Studio can no longer debug an app"
    help    = "Set a newer one."
  }
}

resource "azurerm_app_service_certificate" {
  report "hosting_environment_profile_id" {
    message = "`hosting_environment_profile_id` can no longer be set"
    help    = "Set `app_service_plan_id` to a plan in that environment."
  }
}

resource "azurerm_app_service_environment" {
  state = { allowed_user_ip_cidrs = "refreshed" }
  rename "user_whitelisted_ip_ranges" { to = "allowed_user_ip_cidrs" }
}

resource "azurerm_application_gateway" {
  message = "`status_code` is now required, and this is the range that Azure uses without one"
  nested "probe.match" {
    add "status_code" { value = ["200-399"] }
  }
}

resource "azurerm_backup_policy_file_share|azurerm_backup_policy_vm|azurerm_backup_protected_vm|azurerm_log_analytics_storage_insights|azurerm_netapp_snapshot" {
  remove "tags" {}
}

resource "azurerm_batch_account" {
  provider_below = "3.0"
  has            = ["storage_account_id"]
  default "storage_account_authentication_mode" { value = "StorageKeys" }
}

resource "azurerm_batch_pool" {
  state = {
    "start_task.common_environment_properties" = "refreshed"
    "start_task.task_retry_maximum"            = "refreshed"
  }
  rename "start_task.environment" { to = "common_environment_properties" }
  rename "start_task.max_task_retry_count" { to = "task_retry_maximum" }
}

data "azurerm_batch_pool" {
  references "start_task.environment" { to = "common_environment_properties" }
  references "start_task.max_task_retry_count" { to = "task_retry_maximum" }
}

resource "azurerm_cdn_endpoint" {
  references "host_name" { to = "fqdn" }
}

resource "azurerm_cognitive_account" {
  state = { outbound_network_access_restricted = "refreshed" }
  rename "outbound_network_access_restrited" { to = "outbound_network_access_restricted" }
  to_block "network_acls.virtual_network_rules" {}
  nested "network_acls" {
    has = ["virtual_network_subnet_ids"]
    add "virtual_network_rules" {
      for_each = self.virtual_network_subnet_ids
      content {
        subnet_id = each.value
      }
    }
    remove "virtual_network_subnet_ids" {}
  }
}

resource "azurerm_container_registry" {
  to_block "georeplications" {}
  remove "storage_account_id" {}
  report "sku" {
    values  = ["Classic"]
    message = "Azure has no Classic registries any more"
    help    = "Set the `sku` that the registry has now."
  }
}

resource "azurerm_container_registry" {
  message = "`georeplication_locations` is now `georeplications` blocks"
  has     = ["georeplication_locations"]
  note    = "The registry's own location must not be among them."
  add "georeplications" {
    for_each = self.georeplication_locations
    content {
      location = each.value
    }
  }
  remove "georeplication_locations" {}
}

resource "azurerm_data_factory" {
  has            = ["customer_managed_key_id"]
  lacks          = ["customer_managed_key_identity_id"]
  provider_below = "3.0"
  report "customer_managed_key_id" {
    message = "`customer_managed_key_id` now needs `customer_managed_key_identity_id`"
    help    = "Set it to the identity that reads the key."
  }
}

resource "azurerm_data_factory_dataset_snowflake" {
  report "structure_column" {
    message = "`structure_column` is gone"
    help    = "Write `schema_column` blocks, with Snowflake's own types."
  }
}

resource "azurerm_data_factory_integration_runtime_self_hosted" {
  references "auth_key_1" { to = "primary_authorization_key" }
  references "auth_key_2" { to = "secondary_authorization_key" }
}

resource "azurerm_eventgrid_event_subscription" {
  state = { eventhub_endpoint_id = "refreshed", hybrid_connection_endpoint_id = "refreshed" }
  move "eventhub_endpoint.eventhub_id" { to = "eventhub_endpoint_id" }
  move "hybrid_connection_endpoint.hybrid_connection_id" { to = "hybrid_connection_endpoint_id" }
  remove "topic_name" {}
}

resource "azurerm_eventhub_namespace_disaster_recovery_config" {
  remove "alternate_name" {}
}

resource "azurerm_firewall_policy" {
  remove "dns.network_rule_fqdn_enabled" {}
}

resource "azurerm_frontdoor" {
  state = {
    "backend_pool_settings.backend_pools_send_receive_timeout_seconds"   = "refreshed"
    "backend_pool_settings.enforce_backend_pools_certificate_name_check" = "refreshed"
  }
  move "backend_pools_send_receive_timeout_seconds" { to = "backend_pool_settings.backend_pools_send_receive_timeout_seconds" }
  move "enforce_backend_pools_certificate_name_check" { to = "backend_pool_settings.enforce_backend_pools_certificate_name_check" }
  remove "location" {}
}

resource "azurerm_function_app|azurerm_function_app_slot" {
  remove "client_affinity_enabled" {}
}

resource "azurerm_function_app" {
  message = "`storage_connection_string` is now `storage_account_name` and `storage_account_access_key`"
  has     = ["storage_connection_string"]
  state   = { storage_account_access_key = "refreshed" }
  add "storage_account_name" { value = regex("AccountName=([^;]+)", self.storage_connection_string)[0] }
  rename "storage_connection_string" {
    to   = "storage_account_access_key"
    wrap = regex("AccountKey=([^;]+)", old)[0]
  }
}

data "azurerm_function_app_host_keys" {
  references "master_key" { to = "primary_key" }
}

resource "azurerm_hdinsight_*_cluster" {
  remove "gateway.enabled" {}
  remove "roles.worker_node.min_instance_count" {}
}

resource "azurerm_hpc_cache" {
  report "root_squash_enabled" {
    message = "`root_squash_enabled` is gone"
    help    = "Set it in each `access_rule` of `default_access_policy`."
  }
}

resource "azurerm_iot_security_device_group" {
  state = {
    "allow_rule.connection_to_ips_not_allowed" = "refreshed"
    "allow_rule.local_users_not_allowed"       = "refreshed"
    "allow_rule.processes_not_allowed"         = "refreshed"
  }
  rename "allow_rule.connection_to_ip_not_allowed" { to = "connection_to_ips_not_allowed" }
  rename "allow_rule.local_user_not_allowed" { to = "local_users_not_allowed" }
  rename "allow_rule.process_not_allowed" { to = "processes_not_allowed" }
}

resource "azurerm_iotcentral_application" {
  report "sku" {
    values  = ["F1", "S1"]
    message = "Azure has withdrawn this `sku`"
    help    = "Set the one that the application has now."
  }
}

resource "azurerm_iothub" {
  report "ip_filter_rule" {
    message = "`ip_filter_rule` is gone"
    help    = "List the allowed ranges as `ip_rule` blocks of `network_rule_set`, which denies all others."
  }
}

resource "azurerm_key_vault" {
  remove "soft_delete_enabled" {}
}

resource "azurerm_key_vault_key" {
  change "curve" { replace = { SECP256K1 = "P-256K" } }
}

resource "azurerm_kusto_cluster" {
  state = {
    auto_stop_enabled           = "refreshed"
    disk_encryption_enabled     = "refreshed"
    purge_enabled               = "refreshed"
    streaming_ingestion_enabled = "refreshed"
  }
  rename "enable_auto_stop" { to = "auto_stop_enabled" }
  rename "enable_disk_encryption" { to = "disk_encryption_enabled" }
  rename "enable_purge" { to = "purge_enabled" }
  rename "enable_streaming_ingest" { to = "streaming_ingestion_enabled" }
  report "trusted_external_tenants" {
    values  = ["MyTenantOnly"]
    message = "`trusted_external_tenants` no longer takes `MyTenantOnly`"
    help    = "An empty list means the same."
  }
}

resource "azurerm_lb_backend_address_pool" {
  note = "The block did nothing. `azurerm_lb_backend_address_pool_address` adds an address."
  remove "backend_address" {}
}

resource "azurerm_lb_rule" {
  state = { backend_address_pool_ids = "refreshed" }
  rename "backend_address_pool_id" {
    to   = "backend_address_pool_ids"
    wrap = [old]
  }
  references "backend_address_pool_id" { to = "backend_address_pool_ids[0]" }
}

resource "azurerm_linux_virtual_machine_scale_set|azurerm_orchestrated_virtual_machine_scale_set|azurerm_windows_virtual_machine_scale_set" {
  state = {
    "data_disk.ultra_ssd_disk_iops_read_write" = "refreshed"
    "data_disk.ultra_ssd_disk_mbps_read_write" = "refreshed"
  }
  rename "data_disk.disk_iops_read_write" { to = "ultra_ssd_disk_iops_read_write" }
  rename "data_disk.disk_mbps_read_write" { to = "ultra_ssd_disk_mbps_read_write" }
}

resource "azurerm_load_test" {
  references "dataplane_uri" { to = "data_plane_uri" }
}

resource "azurerm_log_analytics_workspace" {
  state = { reservation_capacity_in_gb_per_day = "refreshed" }
  rename "reservation_capcity_in_gb_per_day" { to = "reservation_capacity_in_gb_per_day" }
}

resource "azurerm_machine_learning_workspace" {
  note = "Azure has merged the Enterprise edition into Basic."
  change "sku_name" { replace = { Enterprise = "Basic" } }
}

resource "azurerm_maintenance_configuration" {
  report "scope" {
    values  = ["All"]
    message = "`scope` no longer takes `All`"
    help    = "Set the scope that the configuration has now."
  }
}

resource "azurerm_management_group" {
  state = { name = "refreshed" }
  rename "group_id" { to = "name" }
}

data "azurerm_management_group" {
  rename "group_id" { to = "name" }
}

resource "azurerm_monitor_metric_alert" {
  report "criteria.operator" {
    values  = ["NotEquals"]
    message = "`operator` no longer takes `NotEquals`"
    help    = "Use one alert for `GreaterThan` and one for `LessThan`."
  }
}

resource "azurerm_nat_gateway" {
  report "public_ip_address_ids" {
    may_replace = true
    message     = "`public_ip_address_ids` is gone"
    help        = "Declare an `azurerm_nat_gateway_public_ip_association` for each, and import it as `GATEWAY_ID|ADDRESS_ID`."
  }
  report "public_ip_prefix_ids" {
    may_replace = true
    message     = "`public_ip_prefix_ids` is gone"
    help        = "Declare an `azurerm_nat_gateway_public_ip_prefix_association` for each, and import it as `GATEWAY_ID|PREFIX_ID`."
  }
}

resource "azurerm_netapp_volume" {
  nested "export_policy_rule" {
    has = ["protocols_enabled"]
    remove "cifs_enabled" {}
    remove "nfsv3_enabled" {}
    remove "nfsv4_enabled" {}
  }
}

resource "azurerm_netapp_volume" {
  nested "export_policy_rule" {
    lacks = ["protocols_enabled"]
    report "cifs_enabled" {
      message = "`cifs_enabled` is gone"
      help    = "If it is true, set `protocols_enabled = [\"CIFS\"]`."
    }
    report "nfsv3_enabled" {
      message = "`nfsv3_enabled` is gone"
      help    = "If it is true, set `protocols_enabled = [\"NFSv3\"]`."
    }
    report "nfsv4_enabled" {
      message = "`nfsv4_enabled` is gone"
      help    = "If it is true, set `protocols_enabled = [\"NFSv4.1\"]`."
    }
  }
}

resource "azurerm_network_connection_monitor" {
  state = { "endpoint.target_resource_id" = "refreshed" }
  rename "endpoint.virtual_machine_id" { to = "target_resource_id" }
}

resource "azurerm_network_watcher_flow_log" {
  lacks = ["name"]
  report {
    may_replace = true
    message     = "`name` is now required"
    help        = "Copy it from the state. Any other name would replace the flow log."
  }
}

data "azurerm_policy_definition" {
  rename "management_group_id" { to = "management_group_name" }
}

resource "azurerm_policy_set_definition" {
  state = { "policy_definition_reference.parameter_values" = "refreshed" }
  rename "policy_definition_reference.parameters" {
    to   = "parameter_values"
    wrap = jsonencode({ for name, value in old : name => { value = value } })
  }
  report "policy_definitions" {
    message = "`policy_definitions` is gone"
    help    = "Write a `policy_definition_reference` block for each element of the JSON."
  }
}

resource "azurerm_policy_virtual_machine_configuration_assignment" {
  remove "configuration.name" {}
}

data "azurerm_public_ips" {
  rename "attached" {
    to     = "attachment_status"
    values = { true = "Attached", false = "Unattached" }
    wrap   = old ? "Attached" : "Unattached"
  }
  report "attachment_status" {
    values  = ["All"]
    message = "`attachment_status` no longer takes `All`"
    help    = "Once the lock file has the new provider, delete the argument. All addresses are then listed."
  }
}

# With no filter, provider 2 listed only the addresses that are not attached.
data "azurerm_public_ips" {
  provider_below = "3.0"
  lacks          = ["attached"]
  default "attachment_status" { value = "Unattached" }
}

resource "azurerm_purview_account" {
  remove "sku_name" {}
}

resource "azurerm_sentinel_alert_rule_ms_security_incident" {
  state = { display_name_filter = "refreshed" }
  rename "text_whitelist" { to = "display_name_filter" }
}

resource "azurerm_sentinel_alert_rule_scheduled" {
  state = { "incident_configuration.grouping.group_by_entities" = "refreshed" }
  rename "incident_configuration.grouping.group_by" { to = "group_by_entities" }
  change "incident_configuration.grouping.entity_matching_method" { replace = { All = "AllEntities", Custom = "Selected", None = "AnyAlert" } }
}

resource "azurerm_signalr_service" {
  report "features" {
    message = "`features` is gone"
    help    = "Set `connectivity_logs_enabled`, `messaging_logs_enabled`, `live_trace_enabled` or `service_mode` for each flag."
  }
}

resource "azurerm_spring_cloud_java_deployment" {
  state = { "quota.cpu" = "refreshed", "quota.memory" = "refreshed" }
  move "cpu" { to = "quota.cpu" }
  move "memory_in_gb" {
    to   = "quota.memory"
    wrap = "${old}Gi"
  }
}

resource "azurerm_spring_cloud_service" {
  report "trace.instrumentation_key" {
    message = "`instrumentation_key` is gone"
    help    = "Set `connection_string` to that of the Application Insights resource."
  }
}

resource "azurerm_storage_account" {
  state = { allow_nested_items_to_be_public = "refreshed" }
  rename "allow_blob_public_access" { to = "allow_nested_items_to_be_public" }
}

data "azurerm_storage_account" {
  references "allow_blob_public_access" { to = "allow_nested_items_to_be_public" }
}

data "azurerm_storage_account_sas" {
  nested "permissions" {
    add "filter" { value = false }
    add "tag" { value = false }
  }
}

resource "azurerm_storage_blob_inventory_policy" {
  remove "storage_container_name" {}
}

resource "azurerm_subnet" {
  state = { address_prefixes = "refreshed" }
  rename "address_prefix" {
    to   = "address_prefixes"
    wrap = [old]
  }
  references "address_prefix" { to = "address_prefixes[0]" }
}

resource "azurerm_synapse_role_assignment" {
  change "role_name" {
    replace = {
      "Apache Spark Admin" = "Apache Spark Administrator"
      "Sql Admin"          = "Synapse SQL Administrator"
      "Workspace Admin"    = "Synapse Administrator"
    }
  }
}

resource "azurerm_synapse_spark_pool" {
  report "spark_version" {
    values  = ["3.0"]
    message = "Azure has withdrawn this version of Spark"
    help    = "Move the pool to a newer one."
  }
}

resource "azurerm_synapse_workspace_key" {
  state = { customer_managed_key_name = "refreshed" }
  rename "cusomter_managed_key_name" { to = "customer_managed_key_name" }
}

resource "azurerm_virtual_desktop_host_pool" {
  report "registration_info" {
    message = "`registration_info` is gone"
    help    = "Declare an `azurerm_virtual_desktop_host_pool_registration_info`, and read its `token`."
  }
}

resource "azurerm_virtual_hub_connection" {
  remove "hub_to_vitual_network_traffic_allowed" {}
  remove "vitual_network_to_hub_gateways_traffic_allowed" {}
}

resource "azurerm_virtual_network" {
  remove "vm_protection_enabled" {}
}

resource "azurerm_virtual_network_gateway" {
  remove "bgp_settings.peering_address" {}
  references "bgp_settings.peering_address" { to = "peering_addresses[0].default_addresses[0]" }
}

resource "azurerm_virtual_wan" {
  remove "allow_vnet_to_vnet_traffic" {}
}

resource "azurerm_vpn_gateway_connection" {
  state = { "routing.propagated_route_table.route_table_ids" = "refreshed" }
  move "routing.propagated_route_tables" { to = "routing.propagated_route_table.route_table_ids" }
}

resource "azurerm_vpn_server_configuration" {
  state = { radius = "refreshed" }
  move "radius_server.address" { to = "radius_server.server.address" }
  move "radius_server.secret" { to = "radius_server.server.secret" }
  nested "radius_server.server" {
    add "score" { value = 1 }
  }
  rename "radius_server" { to = "radius" }
}

# Changed defaults and meanings

resource "azurerm_automation_schedule" {
  provider_below = "3.0"
  default "timezone" { value = "UTC" }
}

data "azurerm_availability_set" {
  provider_below = "3.0"
  references "platform_fault_domain_count" { wrap = tostring(old) }
  references "platform_update_domain_count" { wrap = tostring(old) }
}

resource "azurerm_data_factory_dataset_delimited_text" {
  provider_below = "3.0"
  default "column_delimiter" { value = "" }
  default "escape_character" { value = "" }
  default "quote_character" { value = "" }
}

resource "azurerm_data_factory_trigger_schedule" {
  provider_below = "3.0"
  lacks          = ["activated"]
  message        = "`activated` is now true unless it is set, which would start a trigger that is stopped"
  note           = "Write the value that it should have, in place of `ignore_changes`."
  ignore_changes "activated" {}
}

resource "azurerm_firewall" {
  provider_below = "3.0"
  has            = ["virtual_hub"]
  default "sku_name" { value = "AZFW_Hub" }
  default "sku_tier" { value = "Standard" }
}

resource "azurerm_firewall" {
  provider_below = "3.0"
  lacks          = ["virtual_hub"]
  default "sku_name" { value = "AZFW_VNet" }
  default "sku_tier" { value = "Standard" }
}

resource "azurerm_firewall_nat_rule_collection|azurerm_firewall_network_rule_collection|azurerm_firewall_policy_rule_collection_group" {
  provider_below = "3.0"
  report {
    message = "the order of the rules, and of the values in them, now counts"
    help    = "If the plan puts them in another order, write them in the order that the firewall has."
  }
}

resource "azurerm_frontdoor_rules_engine" {
  provider_below = "3.0"
  default "rule.match_condition.negate_condition" { value = true }
}

resource "azurerm_iothub_dps" {
  provider_below = "3.0"
  default "linked_hub.allocation_weight" { value = 0 }
  default "linked_hub.apply_allocation_policy" { value = false }
}

resource "azurerm_kusto_cluster" {
  provider_below = "3.0"
  lacks          = ["auto_stop_enabled", "enable_auto_stop"]
  message        = "`auto_stop_enabled` is now true unless it is set"
  note           = "Write the `auto_stop_enabled` that it has, in place of `ignore_changes`."
  ignore_changes "auto_stop_enabled" {}
}

resource "azurerm_redis_cache" {
  provider_below = "3.0"
  default "minimum_tls_version" { value = "1.0" }
}

resource "azurerm_storage_account" {
  provider_below = "3.0"
  lacks          = ["allow_blob_public_access"]
  default "allow_nested_items_to_be_public" { value = false }
  default "min_tls_version" { value = "TLS1_0" }
}

resource "azurerm_storage_account_customer_managed_key" {
  provider_below = "3.0"
  report {
    may_replace = true
    message     = "the storage account's plan now takes away a key that this resource sets"
    help        = "Add `customer_managed_key` to the `ignore_changes` of the account."
  }
}

resource "azurerm_storage_share" {
  provider_below = "3.0"
  default "quota" { value = 5120 }
}

# Removed types. The provider cannot move state between types, so each object is imported anew.

resource "azurerm_api_management_property" {
  needs_data = { azurerm_client_config = "current" }
  state      = { "*" = "refreshed", value = "updates" }
  rename_block {
    type      = "azurerm_api_management_named_value"
    import_id = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.ApiManagement/service/${self.api_management_name}/namedValues/${self.name}"
  }
}

resource "azurerm_packet_capture" {
  needs_data = { azurerm_client_config = "current" }
  state      = { "*" = "refreshed" }
  rename_block {
    type      = "azurerm_network_packet_capture"
    import_id = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.Network/networkWatchers/${self.network_watcher_name}/packetCaptures/${self.name}"
  }
}

resource "azurerm_traffic_manager_endpoint" {
  where      = { type = "?zureEndpoints" }
  needs_data = { azurerm_client_config = "current" }
  state      = { "*" = "refreshed" }
  rename_block {
    type      = "azurerm_traffic_manager_azure_endpoint"
    import_id = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.Network/trafficManagerProfiles/${self.profile_name}/AzureEndpoints/${self.name}"
  }
  rename "profile_name" {
    to    = "profile_id"
    id_of = "azurerm_traffic_manager_profile"
    wrap  = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.Network/trafficManagerProfiles/${old}"
  }
  rename "endpoint_status" {
    to     = "enabled"
    values = { Enabled = true, enabled = true, Disabled = false, disabled = false }
    wrap   = lower(old) == "enabled"
  }
  remove "resource_group_name" {}
  remove "type" {}
  remove "endpoint_location" {}
  remove "target" {}
}

resource "azurerm_traffic_manager_endpoint" {
  where      = { type = "?xternalEndpoints" }
  needs_data = { azurerm_client_config = "current" }
  state      = { "*" = "refreshed" }
  rename_block {
    type      = "azurerm_traffic_manager_external_endpoint"
    import_id = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.Network/trafficManagerProfiles/${self.profile_name}/ExternalEndpoints/${self.name}"
  }
  rename "profile_name" {
    to    = "profile_id"
    id_of = "azurerm_traffic_manager_profile"
    wrap  = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.Network/trafficManagerProfiles/${old}"
  }
  rename "endpoint_status" {
    to     = "enabled"
    values = { Enabled = true, enabled = true, Disabled = false, disabled = false }
    wrap   = lower(old) == "enabled"
  }
  remove "resource_group_name" {}
  remove "type" {}
}

resource "azurerm_traffic_manager_endpoint" {
  where      = { type = "?estedEndpoints" }
  needs_data = { azurerm_client_config = "current" }
  state      = { "*" = "refreshed" }
  rename_block {
    type      = "azurerm_traffic_manager_nested_endpoint"
    import_id = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.Network/trafficManagerProfiles/${self.profile_name}/NestedEndpoints/${self.name}"
  }
  rename "profile_name" {
    to    = "profile_id"
    id_of = "azurerm_traffic_manager_profile"
    wrap  = "/subscriptions/${data.azurerm_client_config.current.subscription_id}/resourceGroups/${self.resource_group_name}/providers/Microsoft.Network/trafficManagerProfiles/${old}"
  }
  rename "endpoint_status" {
    to     = "enabled"
    values = { Enabled = true, enabled = true, Disabled = false, disabled = false }
    wrap   = lower(old) == "enabled"
  }
  remove "resource_group_name" {}
  remove "type" {}
  rename "min_child_endpoints" { to = "minimum_child_endpoints" }
  add "minimum_child_endpoints" { value = 1 }
  remove "target" {}
}

resource "azurerm_virtual_machine_configuration_policy_assignment" {
  state = { "*" = "refreshed" }
  rename_block {
    type      = "azurerm_policy_virtual_machine_configuration_assignment"
    import_id = "${self.virtual_machine_id}/providers/Microsoft.GuestConfiguration/guestConfigurationAssignments/${self.name}"
  }
}

resource "azurerm_cost_management_export_resource_group" {
  report {
    may_replace = true
    message     = "this type is gone in azurerm 3"
    help        = "Run `terraform state rm` on it before the upgrade, and import it into `azurerm_resource_group_cost_management_export`."
  }
}

resource "azurerm_kusto_database_principal" {
  report {
    may_replace = true
    message     = "this type is gone in azurerm 3"
    help        = "Run `terraform state rm` on it before the upgrade, and import it into `azurerm_kusto_database_principal_assignment`."
  }
}

resource "azurerm_policy_assignment" {
  report {
    may_replace = true
    message     = "this type is gone in azurerm 3"
    help        = "Run `terraform state rm` on it before the upgrade, and import it into the type for its `scope`: `azurerm_management_group_policy_assignment`, `azurerm_subscription_policy_assignment`, `azurerm_resource_group_policy_assignment` or `azurerm_resource_policy_assignment`."
  }
}

resource "azurerm_policy_remediation" {
  report {
    may_replace = true
    message     = "this type is gone in azurerm 3"
    help        = "Run `terraform state rm` on it before the upgrade, and import it into the type for its `scope`: `azurerm_management_group_policy_remediation`, `azurerm_subscription_policy_remediation`, `azurerm_resource_group_policy_remediation` or `azurerm_resource_policy_remediation`."
  }
}

resource "azurerm_security_center_assessment_metadata" {
  report {
    may_replace = true
    message     = "this type is gone in azurerm 3"
    help        = "Run `terraform state rm` on it before the upgrade, and import it into `azurerm_security_center_assessment_policy`, which has the same arguments."
  }
}

resource "azurerm_storage_disks_pool" {
  report {
    may_replace = true
    message     = "this type is gone in azurerm 3"
    help        = "Run `terraform state rm` on it before the upgrade, and import it into `azurerm_disk_pool`, which only azurerm 3 has."
  }
}

resource "azurerm_data_lake_analytics_*|azurerm_data_lake_store*|azurerm_data_share_dataset_data_lake_gen1" {
  report {
    may_replace = true
    message     = "Azure has retired Data Lake Gen1, and azurerm 3 has no types for it"
    help        = "Move the data to an `azurerm_storage_data_lake_gen2_filesystem`. Then run `terraform state rm` on this, and delete the block."
  }
}

resource "azurerm_devspace_controller|azurerm_hdinsight_ml_services_cluster|azurerm_hdinsight_rserver_cluster|azurerm_hdinsight_storm_cluster|azurerm_service_fabric_mesh_*" {
  report {
    may_replace = true
    message     = "Azure has retired this service, and azurerm 3 has no type for it"
    help        = "Run `terraform state rm` on it before the upgrade, and delete the block."
  }
}

# Lists that became sets, and sets that became lists

resource "azurerm_api_management" {
  provider_below = "3.0"
  references "additional_location.zones" { now = "set" }
}

resource "azurerm_api_management|azurerm_application_gateway|azurerm_dedicated_hardware_security_module|azurerm_firewall|azurerm_kusto_cluster|azurerm_linux_virtual_machine_scale_set|azurerm_nat_gateway|azurerm_orchestrated_virtual_machine_scale_set|azurerm_public_ip|azurerm_public_ip_prefix|azurerm_redis_cache|azurerm_redis_enterprise_cluster|azurerm_windows_virtual_machine_scale_set" {
  provider_below = "3.0"
  references "zones" { now = "set" }
}

resource "azurerm_app_service|azurerm_app_service_slot|azurerm_data_factory|azurerm_function_app|azurerm_function_app_slot" {
  provider_below = "3.0"
  references "identity.identity_ids" { now = "set" }
}

resource "azurerm_application_gateway" {
  provider_below = "3.0"
  references "backend_address_pool" { now = "set" }
  references "backend_address_pool.fqdns" { now = "set" }
  references "backend_address_pool.ip_addresses" { now = "set" }
  references "backend_http_settings" { now = "set" }
  references "http_listener" { now = "set" }
  references "probe" { now = "set" }
  references "ssl_certificate" { now = "set" }
}

resource "azurerm_eventhub_namespace" {
  provider_below = "3.0"
  references "network_rulesets.virtual_network_rule" { now = "set" }
}

resource "azurerm_firewall_application_rule_collection" {
  provider_below = "3.0"
  references "rule.fqdn_tags" { wrap = toset(old) }
  references "rule.target_fqdns" { wrap = toset(old) }
}

resource "azurerm_firewall_application_rule_collection|azurerm_firewall_nat_rule_collection|azurerm_firewall_network_rule_collection" {
  provider_below = "3.0"
  references "rule.source_addresses" { wrap = toset(old) }
  references "rule.source_ip_groups" { wrap = toset(old) }
}

resource "azurerm_firewall_nat_rule_collection|azurerm_firewall_network_rule_collection" {
  provider_below = "3.0"
  references "rule" { wrap = toset(old) }
  references "rule.destination_addresses" { wrap = toset(old) }
  references "rule.destination_ports" { wrap = toset(old) }
  references "rule.protocols" { wrap = toset(old) }
}

resource "azurerm_firewall_network_rule_collection" {
  provider_below = "3.0"
  references "rule.destination_fqdns" { wrap = toset(old) }
  references "rule.destination_ip_groups" { wrap = toset(old) }
}

resource "azurerm_firewall_policy" {
  provider_below = "3.0"
  references "dns.servers" { wrap = toset(old) }
}

resource "azurerm_firewall_policy_rule_collection_group" {
  provider_below = "3.0"
  references "application_rule_collection" { wrap = toset(old) }
  references "application_rule_collection.rule" { wrap = toset(old) }
  references "application_rule_collection.rule.destination_addresses" { wrap = toset(old) }
  references "application_rule_collection.rule.destination_fqdn_tags" { wrap = toset(old) }
  references "application_rule_collection.rule.destination_fqdns" { wrap = toset(old) }
  references "application_rule_collection.rule.destination_urls" { wrap = toset(old) }
  references "application_rule_collection.rule.protocols" { wrap = toset(old) }
  references "application_rule_collection.rule.source_addresses" { wrap = toset(old) }
  references "application_rule_collection.rule.source_ip_groups" { wrap = toset(old) }
  references "application_rule_collection.rule.web_categories" { wrap = toset(old) }
  references "nat_rule_collection" { wrap = toset(old) }
  references "nat_rule_collection.rule" { wrap = toset(old) }
  references "nat_rule_collection.rule.destination_ports" { wrap = toset(old) }
  references "nat_rule_collection.rule.protocols" { wrap = toset(old) }
  references "nat_rule_collection.rule.source_addresses" { wrap = toset(old) }
  references "nat_rule_collection.rule.source_ip_groups" { wrap = toset(old) }
  references "network_rule_collection" { wrap = toset(old) }
  references "network_rule_collection.rule" { wrap = toset(old) }
  references "network_rule_collection.rule.destination_addresses" { wrap = toset(old) }
  references "network_rule_collection.rule.destination_fqdns" { wrap = toset(old) }
  references "network_rule_collection.rule.destination_ip_groups" { wrap = toset(old) }
  references "network_rule_collection.rule.destination_ports" { wrap = toset(old) }
  references "network_rule_collection.rule.protocols" { wrap = toset(old) }
  references "network_rule_collection.rule.source_addresses" { wrap = toset(old) }
  references "network_rule_collection.rule.source_ip_groups" { wrap = toset(old) }
}

resource "azurerm_iot_time_series_insights_gen2_environment" {
  provider_below = "3.0"
  references "id_properties" { wrap = toset(old) }
}

resource "azurerm_key_vault_certificate" {
  provider_below = "3.0"
  references "certificate_policy.x509_certificate_properties.key_usage" { now = "set" }
}

resource "azurerm_lb" {
  provider_below = "3.0"
  references "frontend_ip_configuration.zones" { now = "set" }
}

resource "azurerm_monitor_activity_log_alert" {
  provider_below = "3.0"
  references "action" { wrap = toset(old) }
}

resource "azurerm_monitor_metric_alert" {
  provider_below = "3.0"
  references "criteria" { wrap = toset(old) }
  references "dynamic_criteria" { wrap = toset(old) }
}

resource "azurerm_route_table" {
  provider_below = "3.0"
  references "route" { now = "set" }
}

resource "azurerm_search_service" {
  provider_below = "3.0"
  references "allowed_ips" { now = "set" }
}

resource "azurerm_shared_image_version" {
  provider_below = "3.0"
  references "target_region" { wrap = toset(old) }
}

resource "azurerm_subnet" {
  provider_below = "3.0"
  references "service_endpoints" { now = "set" }
}

resource "azurerm_web_pubsub_hub" {
  provider_below = "3.0"
  references "event_handler" { wrap = toset(old) }
}

data "azurerm_key_vault" {
  provider_below = "3.0"
  references "network_acls.ip_rules" { wrap = toset(old) }
  references "network_acls.virtual_network_subnet_ids" { wrap = toset(old) }
}

data "azurerm_management_group" {
  provider_below = "3.0"
  references "subscription_ids" { wrap = toset(old) }
}
