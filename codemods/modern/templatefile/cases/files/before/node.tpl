node ${number}
