"""The static site's Python, which runs in a browser's Worker and answers the same calls as the server."""
