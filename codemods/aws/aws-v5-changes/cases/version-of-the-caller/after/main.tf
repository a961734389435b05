terraform {
  required_providers {
    aws = "~> 5.0"
  }
}

module "db" {
  source = "./db"
}
