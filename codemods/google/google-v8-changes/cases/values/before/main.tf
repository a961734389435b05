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
  load_balancing_scheme = each.value.scheme
}

resource "google_secret_manager_secret_version" "unset" {
  secret         = "unset"
  secret_data_wo = "a"
}

resource "google_secret_manager_secret_version" "null" {
  secret                 = "null"
  secret_data_wo         = "a"
  secret_data_wo_version = null
}

resource "google_secret_manager_secret_version" "variable" {
  secret                 = "variable"
  secret_data_wo         = "a"
  secret_data_wo_version = var.revision
}

resource "google_secret_manager_secret_version" "plain" {
  secret      = "plain"
  secret_data = "a"
}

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

output "first_component" {
  value = data.google_container_cluster.main.logging_config[0].enable_components[0]
}

output "blocks" {
  value = data.google_compute_reservation.gpus.reservation_block_count
}

output "next_revision" {
  value = google_secret_manager_secret_version.unset.secret_data_wo_version + 1
}

variable "plain" {
  type    = string
  default = null
}

# Which of the two is set decides whether a version is allowed at all.
resource "google_secret_manager_secret_version" "either" {
  secret                 = "either"
  secret_data            = var.plain
  secret_data_wo         = var.plain == null ? "a" : null
  secret_data_wo_version = var.revision
}
