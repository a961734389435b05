format = 1

preset = ["aws-v6-changes", "aws-v5"]
