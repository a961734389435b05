variable "watched" {
  default = true
}

resource "aws_launch_template" "web" {
  ebs_optimized = true

  monitoring {
    enabled = "${var.watched}"
  }
}
