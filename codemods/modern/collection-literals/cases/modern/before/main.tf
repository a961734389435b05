locals {
  names = list("a", "b")
  sizes = map("a", 1)
}
