resource "acme_server" "web" {
  tags {
    Name = "web"
  }

  disk {
    tags {
      Name = "root"
    }
  }
}
