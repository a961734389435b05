inputs = {
  team = "web"
}
