resource "aws_sqs_queue" "mail" {
  name          = "mail"
  delay_seconds = 5
  tags { Team = "post" }
}

resource "aws_sqs_queue" "fax" {
  tags {
    Name       = "fax"
    team.owner = "post" # dotted
    for        = "ever"
  }
}
