sizes = {
  small = "0"
}
