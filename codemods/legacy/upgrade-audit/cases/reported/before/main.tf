variable "name" {}

module "network" {
  source = "example/network/aws"
}

resource "aws_sqs_queue" "jobs" {
  colour = "${var.colour}"
  name   = ["jobs"]

  provisioner "local-exec" {
    when    = "destroy"
    command = "release ${var.name} ${self.id}"
  }
}

resource "acme_server" "web" {
  disk {
    label = "${aws_sqs_queue.jobs.label}"
  }
}
