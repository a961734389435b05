variable "gigabytes" {
  default = 4
}

variable "quota" {
  default = 20000000
}

variable "sizes" {
  default = [5000000, 1]
}

variable "name" {
  default = "worker"
}

output "computed" {
  value = "${format("%v: %12v bytes, 100%%", var.name, var.gigabytes * 1024 * 1024)}"
}

output "numbered" {
  value = "${format("%[2]v of %[1]v", var.quota, 3000000)}"
}

output "each" {
  value = "${formatlist("${var.name}=%v", var.sizes)}"
}

output "shortened" {
  value = "${format("%.3v", var.name)}"
}

output "unchanged" {
  value = "${format("%v %v %q %v", length(var.sizes) + 1, 2500000.5, var.name, true)}"
}
