resource "aws_instance" "shared" {
  connection {
    user = "ops"
    host = coalesce(self.public_ip, self.private_ip)
  }

  provisioner "remote-exec" {}
  provisioner "file" {}
}

resource "aws_instance" "none" {
  provisioner "remote-exec" {
    inline = ["true"]

    connection {
      host = coalesce(self.public_ip, self.private_ip)
    }
  }
}

resource "acme_server" "web" {
  provisioner "remote-exec" {}
}
