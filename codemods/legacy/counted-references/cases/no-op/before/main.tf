resource "null_resource" "counted" {
  count = 2
}

resource "null_resource" "single" {
  triggers = {
    all   = "${join(",", null_resource.counted.*.id)}"
    first = "${null_resource.counted.0.id}"
  }
}
