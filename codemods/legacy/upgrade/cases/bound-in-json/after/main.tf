output "pattern" {
  value = "%%{ms} ${floor(var.size / 2)}"
}
