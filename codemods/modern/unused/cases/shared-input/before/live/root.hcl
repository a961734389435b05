inputs = {
  team  = "web"
  owner = "ops"
}
