output "digests" {
  value = "${md5(file("data.bin"))} ${base64encode(file("${path.module}/data.bin"))}"
}
