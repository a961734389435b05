format = 1

preset = [
  "file-interpolation",
  "tags-map",
  "unwrap-interpolation",
  "collection-literals",
  "variable-types",
  "bare-references",
  "required-providers",
]
