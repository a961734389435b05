variable "revision" {
  type    = number
  default = null
}

variable "gpus" {
  type    = number
  default = 0
}

variable "schemes" {
  type = map(object({ scheme = optional(string) }))
}

resource "google_compute_global_forwarding_rule" "web" {
  for_each = var.schemes

  name                  = each.key
  target                = "proxy"
  load_balancing_scheme = coalesce(each.value.scheme, "EXTERNAL")
}

resource "google_secret_manager_secret_version" "unset" {
  secret                 = "unset"
  secret_data_wo         = "a"
  secret_data_wo_version = ""
}

resource "google_secret_manager_secret_version" "null" {
  secret                 = "null"
  secret_data_wo         = "a"
  secret_data_wo_version = ""
}

resource "google_secret_manager_secret_version" "variable" {
  secret                 = "variable"
  secret_data_wo         = "a"
  secret_data_wo_version = tostring(coalesce(var.revision, 0)) == "0" ? "" : var.revision
}

resource "google_secret_manager_secret_version" "plain" {
  secret      = "plain"
  secret_data = "a"
}

# tfmod-todo(google-v8-changes, may replace): a `count` of 0 now detaches the accelerators that an instance has, which replaces it
#   If the instance has any, write their number. If it has none, nothing changes. Then delete this comment.
resource "google_compute_instance" "training" {
  name = "training"

  guest_accelerator {
    type  = "nvidia-l4"
    count = var.gpus
  }
}

data "google_container_cluster" "main" {
  name = "main"
}

data "google_compute_reservation" "gpus" {
  name = "gpus"
  zone = "europe-west1-b"
}

resource "google_iap_client" "staff" {
  brand        = "staff"
  display_name = "staff"
}

# tfmod-todo(google-v8-changes): the attribute `logging_config.enable_components` has another type
#   A set has its own order, so check which element
#   `data.google_container_cluster.main.logging_config[0].enable_components[0]` now gives. Then delete this comment.
output "first_component" {
  value = tolist(data.google_container_cluster.main.logging_config[0].enable_components)[0]
}

output "blocks" {
  value = data.google_compute_reservation.gpus.resource_status[0].reservation_block_count
}

output "next_revision" {
  value = tonumber(coalesce(google_secret_manager_secret_version.unset.secret_data_wo_version, "0")) + 1
}

variable "plain" {
  type    = string
  default = null
}

# Which of the two is set decides whether a version is allowed at all.
# tfmod-todo(google-v8-changes, may replace): whether the rule applies depends on `secret_data`, which may be null
#   Where it applies, a `secret_data_wo_version` of 0 is now the empty string. Where it is null, make the change by
#   hand. Then delete this comment.
# tfmod-todo(google-v8-changes, may replace): whether the rule applies depends on `secret_data`, which may be null
#   Where it applies, `secret_data_wo` now needs `secret_data_wo_version`, and any but the empty one would replace
#   the secret. Where it is null, make the change by hand. Then delete this comment.
# tfmod-todo(google-v8-changes, may replace): whether the rule applies depends on `secret_data_wo`, which may be null
#   Where it applies, `secret_data_wo_version` is now refused without `secret_data_wo`. Where it is null, make the
#   change by hand. Then delete this comment.
resource "google_secret_manager_secret_version" "either" {
  secret                 = "either"
  secret_data            = var.plain
  secret_data_wo         = var.plain == null ? "a" : null
  secret_data_wo_version = var.revision
}
