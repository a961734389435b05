variable "sizes" {
  default = { small = "1" }
}
