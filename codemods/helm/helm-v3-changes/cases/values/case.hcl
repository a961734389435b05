from = "helm=2.17"
