terraform {
  backend "local" {}

  required_version = ">= 0.12.26"
}
