variable "stage" {
  type = string
}

locals {
  inside   = "deploy --stage ${stage}"
  alone    = stage
  argument = "${upper(stage)}"
  repeated = [for zone in ["a"] : "${zone}-1"]
}

output "stage" {
  value = var.stage
}
