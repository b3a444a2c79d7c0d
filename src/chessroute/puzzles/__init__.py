"""Several men together: collecting stars, regrouping, and puzzles to print and play."""
