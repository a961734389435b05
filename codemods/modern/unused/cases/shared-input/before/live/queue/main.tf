variable "team" {}

variable "owner" {}

resource "aws_sqs_queue" "jobs" {}
