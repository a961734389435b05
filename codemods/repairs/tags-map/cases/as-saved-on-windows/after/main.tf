resource "aws_vpc" "größe" {
	cidr_block =  "10.0.0.0/16"
	tags = {
		"名前" = "a"
		"b.c" = "d"
	}
}