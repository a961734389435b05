data "template_file" "counted" {
  count    = 1
  template = "a"
}

data "template_file" "single" {
  template = "b-${count.index}-${count.index + 1}"
}

output "all" {
  value = "${data.template_file.counted.rendered} ${data.template_file.single.0.rendered} ${data.template_file.counted.count} ${data.template_file.single.count}"
}
