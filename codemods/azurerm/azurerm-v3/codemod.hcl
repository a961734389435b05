format = 1

preset = ["azurerm-v3-changes", "sensitive-attributes", "schema-check", "remote-modules", "generated-providers"]
