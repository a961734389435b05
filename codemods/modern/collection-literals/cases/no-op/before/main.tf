variable "names" {
  type = list(map(string))
}
