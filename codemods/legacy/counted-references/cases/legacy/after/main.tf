data "template_file" "counted" {
  count    = 1
  template = "a"
}

data "template_file" "single" {
  template = "b-0-${0 + 1}"
}

output "all" {
  value = "${data.template_file.counted[0].rendered} ${data.template_file.single.rendered} ${length(data.template_file.counted)} ${1}"
}
