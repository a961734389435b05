format = 1

preset = ["kubernetes-v3-changes", "sensitive-attributes", "schema-check", "remote-modules", "generated-providers"]
