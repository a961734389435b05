format = 1

preset = ["aws-v6-changes", "aws-deployment-reads", "aws-encoded-user-data", "aws-v5"]
