variable "nested" {
  default = [["a"], ["b"]]
}

module "names" {
  source = "./names"
}

output "alone" {
  value = ["${module.names.all}"]
}

output "commented" {
  value = [
    # Everyone.
    "${module.names.all}",
  ]
}

output "mixed" {
  value = ["${module.names.all}", "${module.names.first}", ["c"]]
}

output "one_level" {
  value = ["${var.nested}", "c"]
}
