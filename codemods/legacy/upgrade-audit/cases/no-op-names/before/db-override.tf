output "stage" {
  value = "db"
}
