resource "null_resource" "node" {
  count    = 2
  triggers = "${merge(
      map("Name", "node"),
      map("Size", "1")
    )}"
}
