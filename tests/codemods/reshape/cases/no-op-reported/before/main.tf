resource "acme_box" "computed" {
  cores = 2
  size  = var.size
}

resource "acme_box" "unclear" {
  volume {
    kind = var.kind
  }
}

resource "acme_box" "two_sources" {
  log {
    bucket = "a"
  }

  log {
    bucket = "b"
  }
}

resource "acme_lid" "no_code" {
  paint = "red"
}
