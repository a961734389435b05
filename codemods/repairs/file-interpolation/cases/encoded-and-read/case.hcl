set = { "file-interpolation.form" = "base64encode" }
