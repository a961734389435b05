format = 1

preset = ["helm-v3-changes", "sensitive-attributes", "schema-check", "remote-modules", "generated-providers"]
