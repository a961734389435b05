with = ["tags-map"]
