"""The moves of a game: from words, through the main line, to a tree with variations."""
