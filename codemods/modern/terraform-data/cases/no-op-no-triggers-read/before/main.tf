resource "null_resource" "marker" {}

output "triggers" {
  value = null_resource.marker.triggers
}
