"""`groundo serve`: one set of tools, offered over HTTP or the Model Context Protocol."""
