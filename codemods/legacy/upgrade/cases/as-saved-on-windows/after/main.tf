variable "sizes" {
	type = map(string)
	default = {
		"größe.b" = 8
	}
}

output "text" {
	value = replace(<<END
${floor(var.sizes["größe.b"] / 3)}
END
	, "\r\n", "\n")
}