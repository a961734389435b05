sizes = { small = "2" }
