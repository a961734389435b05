locals {
  plain   = "${var.a}" # beside
  operand = 2 * "${var.a + 1}"
  nested  = "${"${var.a + 1}"}" * 2
  indexed = "${var.hosts.*.ips}"[0]
  keyed   = { "${var.a}" = "${upper("${var.b}")}" }
  broken = "${var.a ?
    1 : 2}"
  noted = "${var.a /* why */}"
}
