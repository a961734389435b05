provider "aws" {
  # until the move
  region = "eu-west-1"
}

provider "aws" {
  alias = "west"
}

resource "digitalocean_droplet" "web" {}

resource "acme_server" "web" {}
