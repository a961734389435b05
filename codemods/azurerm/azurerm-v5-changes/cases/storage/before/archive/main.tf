data "azurerm_storage_account" "this" {
  name                = "archive"
  resource_group_name = "archive"
}

output "name" {
  value = data.azurerm_storage_account.this.name
}

output "account_id" {
  value = data.azurerm_storage_account.this.id
}
