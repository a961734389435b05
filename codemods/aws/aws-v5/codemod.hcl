format = 1

preset = ["aws-v5-changes", "aws-v4"]
