variable "name" {}

# Where it runs.

resource "aws_sqs_queue" "jobs" {
  name = var.name
}
