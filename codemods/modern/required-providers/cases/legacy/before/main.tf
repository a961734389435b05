provider "aws" {
  version = "~> 2.0" # until the move
  region  = "eu-west-1"
}

provider "aws" {
  alias   = "west"
  version = ">= 2.5"
}

resource "digitalocean_droplet" "web" {}

resource "acme_server" "web" {}
