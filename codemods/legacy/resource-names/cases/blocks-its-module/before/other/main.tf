resource "aws_sqs_queue" "third" {
  tags {
    A = "1"
  }
}
