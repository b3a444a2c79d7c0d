"""Breadth-first search over a window of the board, in plain Python or compiled."""
