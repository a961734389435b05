resource "aws_instance" "broken" {
  # greets
  user_data = <<EOT
#!/bin/sh
echo "${var.greeting}"
EOT
}

resource "aws_instance" "listed" {
  user_data = <<EOT
#!/bin/sh
echo "${var.greeting}"
EOT
}
