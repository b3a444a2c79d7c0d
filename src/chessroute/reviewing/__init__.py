"""The key moments of a whole game."""
