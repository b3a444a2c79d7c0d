"""Why to play a move or a route: what is true of it, and which of that is its point."""
