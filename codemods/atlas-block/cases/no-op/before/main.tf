locals {
  atlas = "map"
}
