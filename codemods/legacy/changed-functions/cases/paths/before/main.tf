module "resize" {
  source = "./resize"
}

resource "aws_lambda_function" "stored" {
  filename    = "${path.module}/crop.zip"
  description = "${file("${path.module}/about.txt")} ${basename(path.root)}"
}
