output "digest" {
  value = "${md5(chomp(file("a.txt")))}"
}
