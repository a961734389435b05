provider "registry.terraform.io/hashicorp/azuread" {
  version = "2.31.0"
}
