variable "sizes" {
  default = {
    small = 1 # at first
    small = 2
  }
}

resource "random_shuffle" "order" {
  count = 1
  count = 2
  seed  = "a"
  seed  = "b"
  input = ["x"]
  input = ["y"]

  keepers = { a = "1" }
  keepers = { b = "2" }
}

output "all" {
  value = "${var.sizes["small"]} ${random_shuffle.order.count} ${random_shuffle.order.seed} ${join("", random_shuffle.order.input)} ${jsonencode(random_shuffle.order.keepers)}"
}
