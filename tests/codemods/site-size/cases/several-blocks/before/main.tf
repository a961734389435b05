locals {
  name = "shop"
}

locals {
  sites = {
    north = {
      size = "small" # reviewed
    }
    south = { size = "small" }
  }
}
