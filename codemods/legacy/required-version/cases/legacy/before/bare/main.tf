variable "name" {
  default = "a"
}
