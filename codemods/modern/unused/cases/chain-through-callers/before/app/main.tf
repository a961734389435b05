variable "name" {}

# Where it runs.
variable "zone" {}

data "aws_availability_zone" "own" {
  name = var.zone
}

locals {
  region = data.aws_availability_zone.own.region
  spare  = 1
}

resource "aws_sqs_queue" "jobs" {
  name = var.name
}
