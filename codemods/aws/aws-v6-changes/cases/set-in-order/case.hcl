from = "aws=5.100"
