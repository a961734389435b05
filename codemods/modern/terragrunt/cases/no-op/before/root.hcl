inputs = {
  skip = true
}
