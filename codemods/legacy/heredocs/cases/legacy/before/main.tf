variable "motd" {
  default = <<END
no line breakEND
}

locals {
  mid_line = <<END
first
secondEND

  indented_marker = <<END
    text
  END

  less_than_the_lines = <<-END
    one
      two ${var.motd}
  END

  blank_line = <<-END
    one

    two
    END
}

output "all" {
  value = ["${var.motd}", "${local.mid_line}", "${local.indented_marker}", "${local.less_than_the_lines}", "${local.blank_line}"]
}
