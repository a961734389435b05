set = { "s3-lockfile.drop-table" = "true" }
