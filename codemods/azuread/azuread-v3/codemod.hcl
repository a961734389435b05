format = 1

preset = ["azuread-v3-changes", "sensitive-attributes", "schema-check", "remote-modules", "generated-providers"]
