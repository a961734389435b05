resource "aws_lambda_function" "stored" {
  filename = "${path.module}/resize.zip"
}
