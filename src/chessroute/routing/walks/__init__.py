"""Walks of an exact number of moves, which may revisit squares: found, listed or counted."""
