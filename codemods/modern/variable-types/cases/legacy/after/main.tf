variable "name" {
  type = string
}

variable "unseen" {
  type    = map(any)
  default = {}
}

variable "from_tfvars" {
  type = list(map(string))
}

variable "lists" {
  type    = map(list(string))
  default = { a = ["x"], b = [] }
}

variable "uneven" {
  type    = any
  default = [{ port = 80, sources = ["a"] }]
}
