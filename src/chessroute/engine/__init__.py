"""Looking ahead, with a UCI engine or with the built-in search."""
