skip = true

retryable_errors = [
  # The registry is slow at night.
  ".*timeout.*",
]
retry_max_attempts = 4

locals {
  tier = "gold"
}
