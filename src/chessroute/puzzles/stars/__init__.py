"""Star puzzles: the white men take every star."""
