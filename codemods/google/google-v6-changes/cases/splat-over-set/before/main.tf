resource "google_cloud_run_v2_service" "web" {
  deletion_protection = true
}

locals {
  ordered = google_cloud_run_v2_service.web.template[0].containers[0].env[*].name
  any     = toset(google_cloud_run_v2_service.web.template[0].containers[0].env[*].name)
}
