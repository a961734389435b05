# terraform-aws-modules/sqs/aws, from 3 to 4.
# The comparison of the two releases follows the renames that are not here, and states the old defaults.
format = 1

module {
  has = ["name_prefix"]

  rename "name_prefix" {
    to   = "name"
    wrap = trimsuffix(old, "-")
  }
  add "use_name_prefix" { value = true }
}

# The policies were JSON texts, and are now objects.
module {
  change "redrive_policy" { wrap = jsondecode(old) }
  change "redrive_allow_policy" { wrap = jsondecode(old) }
}

module {
  has = ["policy"]

  rename "policy" {
    to   = "source_queue_policy_documents"
    wrap = [old]
  }
  add "create_queue_policy" { value = true }
}
