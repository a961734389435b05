variable "pattern" {
  default = "$$ $${kept} %{ms}"
}

output "signs" {
  value = "$$(date) $$$$ $${HOME} $$${var.pattern} %{ms} %%{ms} ${"a$$b"}"
}

output "bytes" {
  value = "\x41\101\a\xc3\xa9 \u00e9\n"
}

output "script" {
  value = <<END
echo $$1 \n %{if ok}
END
}
