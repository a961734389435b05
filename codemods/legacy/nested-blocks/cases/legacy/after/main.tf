locals {
  rules = [{ from_port = 22, to_port = 22, protocol = "tcp" }]
}

resource "aws_security_group" "web" {
  # The site.
  ingress {
    from_port = 443
    to_port   = 443
  }

  dynamic "ingress" {
    for_each = "${local.rules}"

    content {
      cidr_blocks      = lookup(ingress.value, "cidr_blocks", null)
      description      = lookup(ingress.value, "description", null)
      from_port        = lookup(ingress.value, "from_port", null)
      ipv6_cidr_blocks = lookup(ingress.value, "ipv6_cidr_blocks", null)
      prefix_list_ids  = lookup(ingress.value, "prefix_list_ids", null)
      protocol         = lookup(ingress.value, "protocol", null)
      security_groups  = lookup(ingress.value, "security_groups", null)
      self             = lookup(ingress.value, "self", null)
      to_port          = lookup(ingress.value, "to_port", null)
    }
  } # The office.

  egress = []

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_s3_bucket" "logs" {
  dynamic "server_side_encryption_configuration" {
    for_each = flatten(["${var.encryption}"])

    content {
      dynamic "rule" {
        for_each = try(flatten([server_side_encryption_configuration.value.rule]), [])

        content {
          dynamic "apply_server_side_encryption_by_default" {
            for_each = try(flatten([rule.value.apply_server_side_encryption_by_default]), [])

            content {
              sse_algorithm     = apply_server_side_encryption_by_default.value.sse_algorithm
              kms_master_key_id = lookup(apply_server_side_encryption_by_default.value, "kms_master_key_id", null)
            }
          }
        }
      }
    }
  }
}
