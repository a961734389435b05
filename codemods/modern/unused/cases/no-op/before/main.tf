terraform {
  backend "local" {}
}

variable "low" {
  default = 1
}

variable "high" {
  default = 2

  validation {
    condition     = var.high > var.low
    error_message = "Too low."
  }
}

locals {
  guard = var.low > 0 ? true : tobool("Set a positive bound.")
  # tfmod-ignore: unused
  later = "kept"
}

data "archive_file" "code" {
  type        = "zip"
  source_dir  = "src"
  output_path = "code.zip"
}

resource "aws_lambda_function" "job" {
  filename = "code.zip"
}
