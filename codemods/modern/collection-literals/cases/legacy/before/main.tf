locals {
  key = "k"

  spread = "${map(
    "Name", "a",
    "cost:centre", true ?
      "b" : "c"
    , local.key, join("", list("d", "e"))
  )}"
}

output "values" {
  value = "${merge(local.spread, map(), map("for", "f", "${local.key}2", length(list())))}"
}
