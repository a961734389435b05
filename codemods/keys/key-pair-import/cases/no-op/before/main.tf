resource "aws_key_pair" "listed" {
  public_key = var.key

  lifecycle {
    ignore_changes = [public_key]
  }
}

resource "aws_key_pair" "all" {
  public_key = var.key

  lifecycle {
    ignore_changes = all
  }
}
