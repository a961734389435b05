resource "aws_instance" "shared" {
  connection {
    user = "ops"
  }

  provisioner "remote-exec" {}
  provisioner "file" {}
}

resource "aws_instance" "none" {
  provisioner "remote-exec" {
    inline = ["true"]
  }
}

resource "acme_server" "web" {
  provisioner "remote-exec" {}
}
