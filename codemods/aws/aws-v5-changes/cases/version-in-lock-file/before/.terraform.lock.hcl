provider "example.test/hashicorp/aws" {
  version = "4.67.0"
}
