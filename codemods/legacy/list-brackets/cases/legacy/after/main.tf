variable "nested" {
  default = [["a"], ["b"]]
}

module "names" {
  source = "./names"
}

output "alone" {
  value = "${module.names.all}"
}

output "commented" {
  value = flatten([
    # Everyone.
    "${module.names.all}",
  ])
}

output "mixed" {
  value = flatten(["${module.names.all}", "${module.names.first}", ["c"]])
}

output "one_level" {
  value = concat("${var.nested}", ["c"])
}
