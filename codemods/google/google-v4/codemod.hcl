format = 1

preset = ["google-v4-changes", "sensitive-attributes", "schema-check", "remote-modules", "generated-providers"]
