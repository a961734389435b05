output "sum" {
  value = md5("\n  one\n  two")
}
