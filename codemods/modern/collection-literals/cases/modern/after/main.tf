locals {
  names = tolist(["a", "b"])
  sizes = tomap({ a = 1 })
}
