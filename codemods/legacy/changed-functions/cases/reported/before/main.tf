resource "aws_instance" "web" {}

resource "aws_lambda_function" "resize" {
  filename         = "${path.module}/resize.zip"
  source_code_hash = "${base64sha256(file("${path.module}/resize.zip"))}"
  function_name    = "${format("resize-%d", "1")}"
  description      = "${element(aws_instance.web.vpc_security_group_ids, 0)} ${length("größe")}"
}
