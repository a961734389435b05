variable "size" { default = 1 }

locals {
  sizes = { "small" = 1, large = 2 }
}
