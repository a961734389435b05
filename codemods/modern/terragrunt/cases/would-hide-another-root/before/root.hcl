inputs = {
  account = "main"
}
