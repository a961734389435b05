resource "aws_key_pair" "plain" {
  public_key = var.key

  lifecycle {
    ignore_changes = [public_key]
  }
}

resource "aws_key_pair" "one_line" {
  public_key = var.key

  lifecycle {
    ignore_changes = [public_key]
  }
}

resource "aws_key_pair" "with_lifecycle" {
  public_key = var.key

  lifecycle {
    prevent_destroy = true
    ignore_changes  = [public_key]
  }
}

resource "aws_key_pair" "with_list" {
  public_key = var.key

  lifecycle {
    ignore_changes = [
      tags, # set by billing
      public_key,
    ]
  }
}
