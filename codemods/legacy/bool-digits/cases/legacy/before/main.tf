variable "settings" {
  default = {
    tagged = true
    gated  = true
  }
}

variable "labels" {
  default = { Name = "a", Backup = false }
}

resource "null_resource" "direct" {
  triggers = {
    literal = true
    gated   = "${var.settings["gated"] ? "on" : "off"}"
  }
}

resource "null_resource" "through_a_map" {
  triggers = "${merge(var.labels, map("Tagged", var.settings["tagged"]))}"
}

output "triggers" {
  value = "${jsonencode(null_resource.direct.triggers)} ${jsonencode(null_resource.through_a_map.triggers)}"
}
