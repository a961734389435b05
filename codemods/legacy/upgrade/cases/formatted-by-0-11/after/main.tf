resource "null_resource" "node" {
  count = 2
  triggers = merge(
    { Name = "node" },
    { Size = "1" }
  )
}
