# terraform-aws-modules/rds/aws, from 6 to 7.
# The comparison of the two releases follows the renames that are not here, and states the old defaults.
format = 1

module {
  folder = ".|modules/db_instance"
  has    = ["password"]
  note   = "The password is now write-only: it is sent again only when `password_wo_version` changes."

  rename "password" { to = "password_wo" }
  add "password_wo_version" { value = 1 }
}
