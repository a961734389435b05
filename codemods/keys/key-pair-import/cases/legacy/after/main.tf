resource "aws_key_pair" "ops" {
	public_key = "${var.key}"

	lifecycle {
		ignore_changes = ["public_key"]
	}
}
