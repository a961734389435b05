module "stack" {
  source = "../"
}
