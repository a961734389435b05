retry_max_attempts = 4
