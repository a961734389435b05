module "queue" {
  source = "example/queue/aws"
}
