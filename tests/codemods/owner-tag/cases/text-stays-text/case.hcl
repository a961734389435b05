set = { "owner-tag.owner" = "a\"b $${c} %%{d}" }
