with = ["aws-v6"]
