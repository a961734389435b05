with = ["aws-v5-changes"]
