generate "backend" {
  path      = "backend.tf"
  if_exists = "overwrite"
  contents  = <<-EOT
    terraform {
      backend "s3" {
        dynamodb_table = "state-locks"
      }
    }
  EOT
}
