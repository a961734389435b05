output "before_the_marker" {
  value = <<END
BEGIN
ENDEND
}

output "with_a_blank_after_it" {
  value = <<END
END 
END_
END
}
