variable "team" {}

resource "aws_sns_topic" "news" {
  name = var.team
}
