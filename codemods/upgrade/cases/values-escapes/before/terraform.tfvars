given = "${a} $${b} %{c}"
