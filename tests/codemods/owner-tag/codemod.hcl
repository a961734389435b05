format = 1

option "owner" {
  default = "platform"
}

resource {
  accepts = ["tags"]
  set "tags.Owner" { value = option.owner }
  add "tags" {
    key   = "cost.example/centre"
    value = "${option.owner}-1"
  }
}
