output "sum" {
  value = "${md5("
  one
  two")}"
}
