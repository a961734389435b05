from = "0.11"
with = ["unwrap-interpolation"]
