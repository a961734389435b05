sizes = {
  huge  = "64"
  small = "1"
  large = "16"
}
