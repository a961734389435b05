variable "größe" {
	type = "map"
	default {
		a.b = 010
	}
}

output "text" {
	value = <<END
${var.größe["a.b"] / 3}
END
}