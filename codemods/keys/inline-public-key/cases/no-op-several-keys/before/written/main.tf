resource "local_file" "key" {
  filename = "${path.module}/id.pub"
}

resource "aws_key_pair" "written" {
  public_key = file("${path.module}/id.pub")
}

resource "aws_key_pair" "commented" {
  public_key = file(
    "id.pub" # It is rotated each year.
  )
}
