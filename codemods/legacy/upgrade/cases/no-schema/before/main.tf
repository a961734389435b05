resource "acme_server" "web" {
  network = {
    name = "public"
  }

  network = {
    name = "private"
  }
}
