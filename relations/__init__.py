"""S-expressions, the clause engine, kanren goals and the firewall."""
