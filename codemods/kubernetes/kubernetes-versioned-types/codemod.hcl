format        = 1
todo_comments = true

# The `_v1` names came in 2.7.
required_provider "kubernetes" {
  at_least = "2.7"
  raise    = "if-needed"
}

# The provider cannot move state between types, so each object is imported anew. An import leaves out the
# arguments that only Terraform knows, such as `wait_for_rollout`, and the labels and annotations under `kubernetes.io`.

resource "kubernetes_api_service" {
  lacks = ["metadata.generate_name"]
  state = { "*" = "updates" }
  rename_block {
    type      = "kubernetes_api_service_v1"
    import_id = self.metadata.name
  }
}

resource "kubernetes_cluster_role" {
  lacks = ["metadata.generate_name"]
  state = { "*" = "updates" }
  rename_block {
    type      = "kubernetes_cluster_role_v1"
    import_id = self.metadata.name
  }
}

resource "kubernetes_cluster_role_binding" {
  lacks = ["metadata.generate_name"]
  state = { "*" = "updates" }
  rename_block {
    type      = "kubernetes_cluster_role_binding_v1"
    import_id = self.metadata.name
  }
}

resource "kubernetes_config_map" {
  lacks = ["metadata.generate_name"]
  state = { "*" = "updates" }
  rename_block {
    type      = "kubernetes_config_map_v1"
    import_id = "${try(self.metadata.namespace, "default")}/${self.metadata.name}"
  }
}

resource "kubernetes_daemonset" {
  lacks = ["metadata.generate_name"]
  state = { "*" = "updates" }
  rename_block {
    type      = "kubernetes_daemon_set_v1"
    import_id = "${try(self.metadata.namespace, "default")}/${self.metadata.name}"
  }
}

resource "kubernetes_deployment" {
  lacks = ["metadata.generate_name"]
  state = { "*" = "updates" }
  rename_block {
    type      = "kubernetes_deployment_v1"
    import_id = "${try(self.metadata.namespace, "default")}/${self.metadata.name}"
  }
}

resource "kubernetes_endpoints" {
  lacks = ["metadata.generate_name"]
  state = { "*" = "updates" }
  rename_block {
    type      = "kubernetes_endpoints_v1"
    import_id = "${try(self.metadata.namespace, "default")}/${self.metadata.name}"
  }
}

resource "kubernetes_ingress_class" {
  lacks = ["metadata.generate_name"]
  state = { "*" = "updates" }
  rename_block {
    type      = "kubernetes_ingress_class_v1"
    import_id = self.metadata.name
  }
}

resource "kubernetes_job" {
  lacks     = ["metadata.generate_name"]
  where_not = { "spec.manual_selector" = "true" }
  state     = { "*" = "updates" }
  rename_block {
    type      = "kubernetes_job_v1"
    import_id = "${try(self.metadata.namespace, "default")}/${self.metadata.name}"
  }
}

resource "kubernetes_limit_range" {
  lacks = ["metadata.generate_name"]
  state = { "*" = "updates" }
  rename_block {
    type      = "kubernetes_limit_range_v1"
    import_id = "${try(self.metadata.namespace, "default")}/${self.metadata.name}"
  }
}

resource "kubernetes_namespace" {
  lacks = ["metadata.generate_name"]
  state = { "*" = "updates" }
  rename_block {
    type      = "kubernetes_namespace_v1"
    import_id = self.metadata.name
  }
}

resource "kubernetes_network_policy" {
  lacks = ["metadata.generate_name"]
  state = { "*" = "updates" }
  rename_block {
    type      = "kubernetes_network_policy_v1"
    import_id = "${try(self.metadata.namespace, "default")}/${self.metadata.name}"
  }
}

resource "kubernetes_persistent_volume" {
  lacks = ["metadata.generate_name"]
  state = { "*" = "updates" }
  rename_block {
    type      = "kubernetes_persistent_volume_v1"
    import_id = self.metadata.name
  }
}

resource "kubernetes_persistent_volume_claim" {
  lacks = ["metadata.generate_name"]
  state = { "*" = "updates" }
  rename_block {
    type      = "kubernetes_persistent_volume_claim_v1"
    import_id = "${try(self.metadata.namespace, "default")}/${self.metadata.name}"
  }
}

resource "kubernetes_pod" {
  lacks = ["metadata.generate_name"]
  state = { "*" = "updates" }
  rename_block {
    type      = "kubernetes_pod_v1"
    import_id = "${try(self.metadata.namespace, "default")}/${self.metadata.name}"
  }
}

resource "kubernetes_priority_class" {
  lacks = ["metadata.generate_name"]
  state = { "*" = "updates" }
  rename_block {
    type      = "kubernetes_priority_class_v1"
    import_id = self.metadata.name
  }
}

resource "kubernetes_replication_controller" {
  lacks = ["metadata.generate_name"]
  state = { "*" = "updates" }
  rename_block {
    type      = "kubernetes_replication_controller_v1"
    import_id = "${try(self.metadata.namespace, "default")}/${self.metadata.name}"
  }
}

resource "kubernetes_resource_quota" {
  lacks = ["metadata.generate_name"]
  state = { "*" = "updates" }
  rename_block {
    type      = "kubernetes_resource_quota_v1"
    import_id = "${try(self.metadata.namespace, "default")}/${self.metadata.name}"
  }
}

resource "kubernetes_role" {
  lacks = ["metadata.generate_name"]
  state = { "*" = "updates" }
  rename_block {
    type      = "kubernetes_role_v1"
    import_id = "${try(self.metadata.namespace, "default")}/${self.metadata.name}"
  }
}

resource "kubernetes_role_binding" {
  lacks = ["metadata.generate_name"]
  state = { "*" = "updates" }
  rename_block {
    type      = "kubernetes_role_binding_v1"
    import_id = "${try(self.metadata.namespace, "default")}/${self.metadata.name}"
  }
}

resource "kubernetes_secret" {
  lacks = ["metadata.generate_name", "binary_data", "binary_data_wo", "data_wo"]
  state = { "*" = "updates" }
  rename_block {
    type      = "kubernetes_secret_v1"
    import_id = "${try(self.metadata.namespace, "default")}/${self.metadata.name}"
  }
}

resource "kubernetes_service" {
  lacks = ["metadata.generate_name"]
  state = { "*" = "updates" }
  rename_block {
    type      = "kubernetes_service_v1"
    import_id = "${try(self.metadata.namespace, "default")}/${self.metadata.name}"
  }
}

resource "kubernetes_service_account" {
  lacks = ["metadata.generate_name"]
  state = { "*" = "updates" }
  rename_block {
    type      = "kubernetes_service_account_v1"
    import_id = "${try(self.metadata.namespace, "default")}/${self.metadata.name}"
  }
}

resource "kubernetes_stateful_set" {
  lacks = ["metadata.generate_name"]
  state = { "*" = "updates" }
  rename_block {
    type      = "kubernetes_stateful_set_v1"
    import_id = "${try(self.metadata.namespace, "default")}/${self.metadata.name}"
  }
}

resource "kubernetes_storage_class" {
  lacks = ["metadata.generate_name"]
  state = { "*" = "updates" }
  rename_block {
    type      = "kubernetes_storage_class_v1"
    import_id = self.metadata.name
  }
}

resource "kubernetes_default_service_account" {
  state = { "*" = "updates" }
  rename_block {
    type      = "kubernetes_default_service_account_v1"
    import_id = "${try(self.metadata.namespace, "default")}/default"
  }
}

data "kubernetes_config_map" {
  rename_block { type = "kubernetes_config_map_v1" }
}

data "kubernetes_namespace" {
  rename_block { type = "kubernetes_namespace_v1" }
}

data "kubernetes_persistent_volume_claim" {
  rename_block { type = "kubernetes_persistent_volume_claim_v1" }
}

data "kubernetes_pod" {
  rename_block { type = "kubernetes_pod_v1" }
}

data "kubernetes_secret" {
  rename_block { type = "kubernetes_secret_v1" }
}

data "kubernetes_service" {
  rename_block { type = "kubernetes_service_v1" }
}

data "kubernetes_service_account" {
  rename_block { type = "kubernetes_service_account_v1" }
}

data "kubernetes_storage_class" {
  rename_block { type = "kubernetes_storage_class_v1" }
}

resource "kubernetes_secret" {
  report "binary_data" {
    message = "this secret keeps its type, as an import would read `binary_data` into `data`, which replaces an immutable secret"
    help    = "The old type still works. Change it when the secret can be made again."
  }
  report "binary_data_wo" {
    message = "this secret keeps its type, as an import would put its write-only data in the state"
    help    = "The old type still works. Change it when the secret can be made again."
  }
  report "data_wo" {
    message = "this secret keeps its type, as an import would put its write-only data in the state"
    help    = "The old type still works. Change it when the secret can be made again."
  }
}

resource "kubernetes_job" {
  where = { "spec.manual_selector" = "true" }
  report {
    message = "this job keeps its type, as an import drops the labels of a manual selector, which would run it again"
    help    = "The old type still works. Change it when the job can run again."
  }
}

resource "kubernetes_certificate_signing_request|kubernetes_cron_job|kubernetes_csi_driver|kubernetes_ingress|kubernetes_pod_disruption_budget" {
  report {
    may_replace = true
    message     = "this type uses a beta API, and its `_v1` successor uses the stable one, whose fields differ"
    help        = "Write the `_v1` resource by hand, import the object into it, and add a `removed` block for this one."
  }
}

resource "kubernetes_mutating_webhook_configuration|kubernetes_validating_webhook_configuration" {
  report {
    may_replace = true
    message     = "this type may use the beta API, whose defaults differ from those of its `_v1` successor"
    help        = "Write the `_v1` resource by hand, import the object into it, and add a `removed` block for this one."
  }
}

resource "kubernetes_horizontal_pod_autoscaler" {
  report {
    message = "this type has two successors"
    help    = "Use `kubernetes_horizontal_pod_autoscaler_v2` with `metric` or `behavior`, else `_v1`. Import the object, and add a `removed` block."
  }
}

data "kubernetes_ingress" {
  report {
    message = "`kubernetes_ingress_v1` has other attributes for its backends"
    help    = "Change the type, and the reads of `spec`, by hand."
  }
}

resource "kubernetes_api_service|kubernetes_cluster_role|kubernetes_cluster_role_binding|kubernetes_config_map|kubernetes_daemonset|kubernetes_deployment|kubernetes_endpoints|kubernetes_ingress_class|kubernetes_job|kubernetes_limit_range|kubernetes_namespace|kubernetes_network_policy|kubernetes_persistent_volume|kubernetes_persistent_volume_claim|kubernetes_pod|kubernetes_priority_class|kubernetes_replication_controller|kubernetes_resource_quota|kubernetes_role|kubernetes_role_binding|kubernetes_secret|kubernetes_service|kubernetes_service_account|kubernetes_stateful_set|kubernetes_storage_class" {
  report "metadata.generate_name" {
    message = "the cluster chose this object's name, so the code does not show what to import"
    help    = "Give it its `_v1` type by hand, with `removed` and `import` blocks."
  }
}
