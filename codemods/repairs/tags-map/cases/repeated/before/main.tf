resource "aws_sqs_queue" "mail" {
  tags {
    Team  = "post" # first owner
    Stage = "test"
  }

  name = "mail"

  # Added for billing.
  tags {
    # The later value wins.
    Stage       = "live" # since the move
    cost.centre = "7"
  }

  tags { Zone = "b" }
}

resource "aws_sqs_queue" "fax" {
  tags { A = "1" }
  tags { B = "2" }
}

resource "aws_sqs_queue" "mixed" {
  tags = "${var.tags}"

  tags {
    A = "1"
  }
}
