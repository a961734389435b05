errors {
  retry "default" {
    retryable_errors = [
      # The registry is slow at night.
      ".*timeout.*",
    ]
    max_attempts       = 4
    sleep_interval_sec = 5
  }
}

locals {
  tier = "gold"
}
