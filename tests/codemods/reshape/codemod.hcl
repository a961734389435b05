format = 1

resource "acme_box" {
  move "cores" { to = "cpu.count" }
  move "threads" { to = "cpu.threads" }
  move "log.bucket" { to = "log_bucket" }
  rename "disk" { to = "volume" }
  remove "legacy" {}
  to_argument "labels" {}
  to_argument "port" { list = true }
  to_block "rules" {
    name = "rule"
    keys = ["from", "to"]
  }
  change "size" {
    values = { small = "s", large = "l", default = null }
  }
  change "minutes" { wrap = max(old * 60, 1) }

  nested "volume" {
    where = { kind = "ssd" }
    add "iops" { value = 3000 }
  }
}

resource "acme_lid" {
  add "lock" {
    content {
      code = self.code

      hint {
        text = "none"
      }
    }
  }
  set "lifecycle.prevent_destroy" { value = true }
  report "paint" {
    message = "paint is no longer sold"
    help    = "Use `finish`."
  }
}

locals {
  change "sites.north.size" { values = { small = "large" } }
  rename "old_name" { to = "new_name" }
}
