locals {
  same = <<-END
    one
      two
    END
}

resource "aws_iam_policy" "read" {
  policy = <<END
    {}
  END
}
