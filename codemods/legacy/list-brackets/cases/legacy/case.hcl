from = "0.11"
