locals {
  key = "k"

  spread = {
    Name = "a"
    "cost:centre" = (true ?
    "b" : "c")
    (local.key) = join("", ["d", "e"])
  }
}

output "values" {
  value = merge(local.spread, {}, { "for" = "f", "${local.key}2" = length([]) })
}
