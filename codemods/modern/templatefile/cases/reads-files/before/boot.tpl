content: ${filebase64(format("%s/%s", here, script))}
