resource "aws_sqs_queue" "3rd" {
  tags {
    A = "1"
  }
}
