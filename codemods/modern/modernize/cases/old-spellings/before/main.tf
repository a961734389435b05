terraform {
  required_version = ">= 1.0"
}

provider "aws" {
  version = "~> 5.0"
  region  = "${var.region}" # Where the shop runs.
}

resource "aws_instance" "web" {
  ami        = "${var.amis[var.region]}"
  depends_on = ["aws_vpc.main"]

  lifecycle {
    ignore_changes = ["ami"]
  }
}
