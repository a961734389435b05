variable "environments" {
  type = set(string)
}

resource "aws_batch_job_queue" "jobs" {
  dynamic "compute_environment_order" {
    for_each = tolist(var.environments)

    content {
      order               = compute_environment_order.key
      compute_environment = compute_environment_order.value
    }
  }
}
