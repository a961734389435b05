data "template_file" "boot" {
  template = "${base64encode(file("boot.sh"))}"
}

resource "aws_launch_template" "web" {
  user_data = "${data.template_file.boot.rendered}"
}
