from = "1.0"
set  = { "file-interpolation.form" = "base64encode" }
