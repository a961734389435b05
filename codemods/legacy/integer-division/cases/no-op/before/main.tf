output "exact" {
  value = "${8 / 2} ${7.0 / 2} ${floor(7 / 2)} ${max(7, 1) / 2} ${7 % 2}"
}
