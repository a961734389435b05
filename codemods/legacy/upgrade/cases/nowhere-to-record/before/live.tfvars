pattern = "%{ms} ${name}"

sizes {
  small = 010
}
