data "null_data_source" "settings" {
  inputs {
    redundant = "true"
    name      = "web"
  }
}

locals {
  by_index  = "${data.null_data_source.settings.outputs["redundant"]}"
  whole     = "${data.null_data_source.settings.outputs}"
  other_key = "${lookup(data.null_data_source.settings.outputs, "name")}"
  by_dot    = "${data.null_data_source.settings.outputs.redundant}"
}
