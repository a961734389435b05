pattern = "\u0025{ms} \u0024{name}"

sizes = {
  small = 8
}
