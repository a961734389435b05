locals {
  name  = "shop"
  stage = "live"
}

locals {
  sites = {
    north = {
      size = "large" # reviewed
    }
    south = { size = "small" }
  }
}
