resource "aws_instance" "web" {
  ami       = ${var.image}
  user_data = ${file('first boot (v2).sh')} # once
  # user_data = ${file("old.sh")}
}

resource "aws_iam_policy" "read" {
  policy      = "${file('read.json')}"
  description = "${file(\"read.txt\")}"
  name        = "read-${lower('ALL')}"
  path        = ${var.nested ? "/team/" : "/"}
}
