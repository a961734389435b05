format = 1

# The newest goes first, so that the version constraint is raised once.
preset = ["azurerm-v5-changes", "azurerm-v4"]
