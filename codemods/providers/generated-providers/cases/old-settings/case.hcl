with = ["helm-v3"]
