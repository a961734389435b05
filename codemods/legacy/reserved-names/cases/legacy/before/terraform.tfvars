version = "1.2"
