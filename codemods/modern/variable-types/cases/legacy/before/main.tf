variable "name" {
  type = "string"
}

variable "unseen" {
  type    = "map"
  default = {}
}

variable "from_tfvars" {
  type = "list"
}

variable "lists" {
  type    = "map"
  default = { a = ["x"], b = [] }
}

variable "uneven" {
  type    = "list"
  default = [{ port = 80, sources = ["a"] }]
}
