variable "environments" {
  type = set(string)
}

resource "aws_batch_job_queue" "jobs" {
  compute_environments = var.environments
}
