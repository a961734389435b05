output "text" {
  value = "$5 100% $${HOME} \t \"q\""
}
