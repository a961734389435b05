from = "google=5.42"
