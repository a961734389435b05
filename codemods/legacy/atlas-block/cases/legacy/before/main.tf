variable "name" {}

atlas {
  name = "example/network"
}

variable "size" {}
