from = "azurerm=4.74"
