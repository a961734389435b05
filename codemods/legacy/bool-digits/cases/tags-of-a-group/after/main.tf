resource "aws_autoscaling_group" "pool" {
  tags = [{ key = "Backup", value = "1", propagate_at_launch = true }]
}

resource "null_resource" "tag" {
  triggers = { propagate_at_launch = "1" }
}
