set = { "inline-public-key.variable-defaults" = "true" }
