variable "zones" {
  type    = "list"
  default = ["eu-west-1a", "eu-west-1b", "eu-west-1c"]
}

resource "aws_key_pair" "deploy" {
  key_name   = "deploy"
  public_key = "${file("${path.module}/deploy.pub")}"
}

resource "aws_instance" "web" {
  count         = "${length(var.zones) / 2}" # one for each pair of zones
  ami           = "ami-00000000"
  instance_type = "t3.micro"
  key_name      = "${aws_key_pair.deploy.key_name}"
  user_data     = ${file("boot.sh")}

  tags {
    Name          = "web"
    "cost:centre" = "42"
  }
}
