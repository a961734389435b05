variable "settings" {
  default = {
    tagged = "1"
    gated  = true
  }
}

variable "labels" {
  default = { Name = "a", Backup = "0" }
}

resource "null_resource" "direct" {
  triggers = {
    literal = "1"
    gated   = "${var.settings["gated"] ? "on" : "off"}"
  }
}

resource "null_resource" "through_a_map" {
  triggers = "${merge(var.labels, map("Tagged", var.settings["tagged"]))}"
}

output "triggers" {
  value = "${jsonencode(null_resource.direct.triggers)} ${jsonencode(null_resource.through_a_map.triggers)}"
}
