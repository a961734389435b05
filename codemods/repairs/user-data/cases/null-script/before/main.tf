locals {
  script = var.boots ? "#!/bin/sh" : null
}

resource "aws_launch_template" "branch" {
  user_data = var.boots ? "#!/bin/sh" : null
}

resource "aws_launch_template" "through_local" {
  user_data = local.script
}
