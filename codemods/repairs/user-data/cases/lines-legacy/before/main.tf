resource "aws_instance" "broken" {
  user_data = "#!/bin/sh
echo \"${var.greeting}\"
" # greets
}

resource "aws_instance" "listed" {
  user_data = [
    "#!/bin/sh",
    "echo \"${var.greeting}\"",
  ]
}
