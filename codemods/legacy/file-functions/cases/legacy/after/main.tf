output "digests" {
  value = "${filemd5("data.bin")} ${filebase64("${path.module}/data.bin")}"
}
