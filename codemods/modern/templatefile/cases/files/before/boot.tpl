${name} ${port == "80" ? "plain" : "tls"} ${replicas == "3"} ${motd}
