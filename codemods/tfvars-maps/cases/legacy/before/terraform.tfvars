sizes = {
  large = "16"
}
