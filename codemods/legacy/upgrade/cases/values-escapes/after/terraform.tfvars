given = "$${a} $$${b} %%{c}"
