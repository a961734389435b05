name = "shop"
zone = "A"
