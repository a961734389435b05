include {
  path = "other"
}

skip = true
