format = 1

preset = ["aws-v6-changes", "aws-encoded-user-data", "aws-v5"]
