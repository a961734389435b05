from_tfvars = [{ port = 80 }]
