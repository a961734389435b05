sizes = {
  small = "0"
  large = "16"
  huge  = "64"
}
