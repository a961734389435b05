locals {
  script = var.boots ? "#!/bin/sh" : null
}

resource "aws_launch_template" "branch" {
  user_data = var.boots ? base64encode("#!/bin/sh") : null
}

resource "aws_launch_template" "through_local" {
  user_data = local.script == null ? null : base64encode(local.script)
}
