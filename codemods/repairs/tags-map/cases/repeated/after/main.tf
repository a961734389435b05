resource "aws_sqs_queue" "mail" {
  tags = {
    Team = "post" # first owner
    # Added for billing.
    # The later value wins.
    Stage         = "live" # since the move
    "cost.centre" = "7"
    Zone          = "b"
  }

  name = "mail"
}

resource "aws_sqs_queue" "fax" {
  tags = {
    A = "1"
    B = "2"
  }
}

resource "aws_sqs_queue" "mixed" {
  tags = "${var.tags}"

  tags {
    A = "1"
  }
}
