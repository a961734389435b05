variable "sizes" {
  default = {
    # at first
    small = 2
  }
}

resource "random_shuffle" "order" {
  count = 1
  seed  = "b"
  input = concat(["x"], ["y"])

  keepers = {
    a = "1"
    b = "2"
  }
}

output "all" {
  value = "${var.sizes["small"]} ${random_shuffle.order.count} ${random_shuffle.order.seed} ${join("", random_shuffle.order.input)} ${jsonencode(random_shuffle.order.keepers)}"
}
