module "access" {
  source = "./access"
}
