- id: tfmod-check
  name: tfmod check
  description: Fails where a codemod finds something.
  entry: tfmod check
  language: rust
  files: (^|/)[^./][^/]*\.(tf|tofu|tfvars)$
  # The files of one module must reach one run.
  require_serial: true
- id: tfmod-apply
  name: tfmod apply
  description: Rewrites files with codemods.
  entry: tfmod apply
  language: rust
  files: (^|/)[^./][^/]*\.(tf|tofu|tfvars)$
  require_serial: true
