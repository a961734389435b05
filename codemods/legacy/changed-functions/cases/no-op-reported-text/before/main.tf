variable "zones" {
  default = ["a", "b"]
}

variable "query" {
  default = "a=1&b=2"
}

variable "unseen" {}

variable "pattern" {
  default = "%v bytes"
}

variable "kilobytes" {
  default = 4096
}

data "external" "probe" {
  program = ["./probe"]
}

resource "null_resource" "optional" {
  count = "${data.external.probe.result["wanted"]}"
}

locals {
  list     = "${format("%v", var.zones)}"
  markup   = "${format("%q", var.query)}"
  unseen   = "${format("%q", var.unseen)}"
  apart    = "${format(var.pattern, var.kilobytes * 1024)}"
  power    = "limit=${pow(2, 20)}"
  product  = "${upper(var.kilobytes * 1024.0)}"
  compared = "${lookup(data.external.probe.result, "ready") == "1" ? "up" : "down"}"
  printed  = "ready=${data.external.probe.result["ready"]}"
}

locals {
  small     = "limit=${max(var.kilobytes, 1)}"
  whole     = "limit=${floor(pow(2, 20))}"
  condition = "${data.external.probe.result["ready"] ? "up" : "down"}"
}
