from = "azurerm=3.62"
