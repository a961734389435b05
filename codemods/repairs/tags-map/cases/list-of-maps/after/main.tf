resource "aws_autoscaling_group" "pool" {
  tags = [
    {
      key                 = "Role"
      value               = "pool"
      propagate_at_launch = true
    },
    {
      key                 = "Team" # billing
      value               = "ops"
      propagate_at_launch = false
    },
  ]
}
