resource "aws_instance" "web" {
  depends_on = [aws_vpc.main]

  tags = {
    provider = "aws.west"
  }
}
