resource "google_cloud_run_v2_service" "web" {
  deletion_protection = true
}

# tfmod-todo(google-v6-changes): the attribute `template.containers.env` has another type
#   A set has its own order, so check which element
#   `google_cloud_run_v2_service.web.template[0].containers[0].env[*].name` now gives. Then delete this comment.
locals {
  ordered = tolist(google_cloud_run_v2_service.web.template[0].containers[0].env)[*].name
  any     = toset(google_cloud_run_v2_service.web.template[0].containers[0].env[*].name)
}
