variable "public" {
  default = "T"
}

variable "zone" {
  default = "f"
}

output "condition" {
  value = "${var.public ? "open" : "closed"}"
}

output "literal" {
  value = "${"f" || false ? "yes" : "no"}"
}

output "compared" {
  value = "${true == var.public ? "open" : "closed"}"
}

output "text" {
  value = "us-east-1${var.zone}"
}
