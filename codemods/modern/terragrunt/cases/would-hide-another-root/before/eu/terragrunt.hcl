inputs = {
  region = "eu"
}
