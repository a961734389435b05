output "all" {
  value = "${split(",", "a,b")}"
}

output "first" {
  value = "a"
}
