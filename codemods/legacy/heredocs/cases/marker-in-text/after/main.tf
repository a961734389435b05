output "before_the_marker" {
  value = chomp(<<END_
BEGIN
END
END_
  )
}

output "with_a_blank_after_it" {
  value = <<END__
END 
END_
END__
}
