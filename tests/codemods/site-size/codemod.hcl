format = 1

locals {
  set "sites.north.size" { value = "large" }
  add "stage" { value = "live" }
}
