from = "0.11"
with = ["upgrade"]
