terraform {
  required_providers {
    aws = "~> 4.0"
  }
}

module "db" {
  source = "./db"
}
