from = "aws=4.67"
