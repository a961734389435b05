from = "0.11"
set  = { "owner-tag.owner" = "ops" }
