variable "sizes" {
	type = "map"
	default {
		größe.b = 010
	}
}

output "text" {
	value = <<END
${var.sizes["größe.b"] / 3}
END
}