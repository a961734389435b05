variable "public" {
  default = "T"
}

variable "zone" {
  default = "f"
}

output "condition" {
  value = "${contains(["1", "t", "true"], lower(var.public)) ? "open" : "closed"}"
}

output "literal" {
  value = "${false || false ? "yes" : "no"}"
}

output "compared" {
  value = "${true == contains(["1", "t", "true"], lower(var.public)) ? "open" : "closed"}"
}

output "text" {
  value = "us-east-1${var.zone}"
}
