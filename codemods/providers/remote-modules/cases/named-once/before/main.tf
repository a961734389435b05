module "queue" {
  source = "./queue"
}

module "east" {
  source  = "example/vpc/aws"
  version = "3.0.0"
}

module "west" {
  source  = "example/vpc/aws"
  version = "3.0.0"
}

module "private" {
  source = "git::https://deploy:secret@git.example.com/dns.git?ref=v1"
}
