from = "aws=3.74"
