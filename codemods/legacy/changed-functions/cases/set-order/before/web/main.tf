variable "subnets" {
  type = "list"
}

locals {
  by_element = "${element(var.subnets, 1)}"
  by_index   = "${var.subnets[1]}"
  how_many   = "${length(var.subnets)}"
}
