locals {
  sum  = 7 + 2
  half = "${7 / 2}"
}
