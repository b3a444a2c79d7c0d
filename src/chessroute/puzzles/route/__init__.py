"""Route puzzles: bring one piece to a star, round walls."""
