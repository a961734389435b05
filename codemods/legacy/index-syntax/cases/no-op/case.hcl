from = "1.0"
