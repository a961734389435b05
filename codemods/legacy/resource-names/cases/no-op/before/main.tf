resource "aws_sqs_queue" "_3rd" {}
