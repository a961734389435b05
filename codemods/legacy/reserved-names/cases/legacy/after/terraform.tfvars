version_value = "1.2"
