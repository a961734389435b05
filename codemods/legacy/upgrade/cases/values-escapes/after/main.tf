variable "pattern" {
  default = "$$ $$${kept} %%{ms}"
}

output "signs" {
  value = "$(date) $$ $${HOME} ${"$"}${var.pattern} %%{ms} %%%{ms} ${"a$b"}"
}

output "bytes" {
  value = "AA\u0007é \u00e9\n"
}

output "script" {
  value = <<END
echo $1 \n %%{if ok}
END
}

variable "given" {}

output "given" {
  value = "${var.given} $${join(\"\\n\", x)}"
}
