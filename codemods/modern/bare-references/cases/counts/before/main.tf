resource "aws_instance" "web" {
  lifecycle {
    ignore_changes = ["tags.%", "tags.Owner", "security_groups.#", "volume_tags.%"]
  }
}
