sizes = { huge = "64" }
