variable "name" {}

variable "size" {}
