sizes {
  large = { cores = 8 }
}
