sizes = {
  large = "16"
  small = "1"
}
