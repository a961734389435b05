terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 2.0, >= 2.5"
    }
    digitalocean = {
      source = "digitalocean/digitalocean"
    }
  }
}
