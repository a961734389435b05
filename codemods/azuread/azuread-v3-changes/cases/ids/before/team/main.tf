data "azuread_group" "team" {
  display_name = "team"
}

output "group" {
  value = data.azuread_group.team
}
