variable "legacy_mode" {
  default = false
}

resource "aws_sqs_queue" "jobs" {}
