format = 1

# The newest goes first, so that the version constraint is raised once.
preset = ["google-v8-changes", "google-v7"]
