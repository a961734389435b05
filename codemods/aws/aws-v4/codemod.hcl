format = 1

# The newest goes first, so that the version constraint is raised once.
preset = ["aws-v4-changes", "aws-v3-changes", "sensitive-attributes", "schema-check", "remote-modules", "generated-providers"]
